begin pathpipe 1
georef m 10 10
terrain 1 3
h 3 5 9
graph walk 16 6
a 0 1 19.2
a 1 0 3.2004
a 1 2 31.2
a 2 1 15.1992
checksum 266249938543440 arcs
end
