%YAML 1.1
---
image: "/home/robot/grey.pgm" # moved since
mode: trinary
resolution: 0.05
origin: [-1.0,
  2.0, -nan]
negate: false
docks:
- origin:
  - 1
  - 2
