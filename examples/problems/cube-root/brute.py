print(f"{float(input()) ** (1 / 3):.9f}")
