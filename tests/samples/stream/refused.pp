begin pathpipe 1
georef m 0.5 0.5
m .....
m .....
m #....
cost distance 4 8
unit m
route 0 14 3
path 0 1 2 3 4 9 14
refused 0 99
end
