# It passes over the whole string for each level of nesting.
s = input()
while "abc" in s:
    s = s.replace("abc", "")
print(len(s))
