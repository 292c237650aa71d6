begin pathpipe 1
georef earth 90 90 0 -90
terrain 2 4
h 0 1 2 3
h 4 5 6 7
source 0
target 7
cost walk 8 0
unit s
route 0 7 20380107
path 0 1 2 7
end
