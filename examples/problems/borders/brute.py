s = input()
prefixes = (s[:end] for end in range(1, len(s) + 1))
print(*(max(k for k in range(len(p)) if p.endswith(p[:k])) for p in prefixes))
