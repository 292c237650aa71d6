begin pathpipe 1
georef m 30 30
terrain 3 4
h 1 4 8 1
h 1 1 * 4
h 8 1 1 1
source 0
source 1
source 11
target 8
cost friction 8 6
site origin 3 3 0 1
site origin 5 5 11
via 0 165
via 1 240
via 2 600
via 3 495
via 4 165
via 5 207.426407
via 7 345
via 8 165
via 9 195
via 10 195
via 11 195
route 0 8 165
path 0 4 8
end
