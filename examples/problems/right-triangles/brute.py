while any(sides := sorted(map(int, input().split()))):
    print("right" if sides[0] ** 2 + sides[1] ** 2 == sides[2] ** 2 else "wrong")
