# It compares rotations by their first 1,000 letters only.
s = input()
n = len(s)
twice = s + s
width = min(n, 1000)
start = min(range(n), key=lambda i: twice[i : i + width])
print(twice[start : start + n])
