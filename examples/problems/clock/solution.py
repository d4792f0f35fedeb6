"""Bug: noon is thought of, but the hour after midnight is not."""

text = input()
hour = int(text[:2])
if text.endswith("PM") and hour != 12:
    hour += 12
print(f"{hour:02}{text[2:5]}")
