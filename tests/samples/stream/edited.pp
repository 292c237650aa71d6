begin pathpipe 1
georef m 0.5 0.5
m .....
m .....
m #....
source 0
target 14
cost distance 4 8
factors edited
route 0 14 3
path 0 5 6 7 8 9 14
end
