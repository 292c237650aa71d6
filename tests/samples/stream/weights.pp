begin pathpipe 1
georef m 10 10 500000 4100000
terrain 4 5
h 10 12.5 15 14 11
h 11 * 19.25 16 12
h 12 14 17 * 13
h 10 11 12 12 10
barrier .....
barrier ..#..
barrier .....
barrier .....
source 0
target 19
cost walk 16 6 0.9
route 0 19 57.162663
path 0 5 10 17 18 19
weights 13.2 13.2 20.362263 7.2 3.2004
end
