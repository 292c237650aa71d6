begin pathpipe 1
georef m 0.5 0.5
m .....
m .##..
m .....
barrier .....
barrier .....
barrier ....#
source 0
target 4
cost distance 8 8
stops 12
unit m
route 0 4 3.70710678
path 0 5 10 11 12 13 8 4
end
