begin pathpipe 1
georef m 0.5 0.5
m .....
m .....
m #....
source 0
target 14
cost distance 4 8
stops 3
unit m
route 0 14 3
path 0 1 2 3 4 9 14
end
