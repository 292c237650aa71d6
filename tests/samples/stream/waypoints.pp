begin pathpipe 1
stops 3
georef m 0.5 0.5
m .....
m .....
m #....
source 0
target 14
cost distance 4 8
unit m
route 0 14 2.61803399
path 0 3 14
end
