candidates = range(1, int(input()) + 1)
while True:
    middle = len(candidates) // 2
    print(candidates[middle], flush=True)
    reply = input()
    if reply == "correct":
        break
    candidates = candidates[middle + 1 :] if reply == "higher" else candidates[:middle]
