import time

print(time.strftime("%H:%M", time.strptime(input(), "%I:%M %p")))
