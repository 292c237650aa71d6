begin pathpipe 1
terrain 3 3
h 0 0 0
h 0 0 0
h 0 0 0
rule A 4 0
flow 0 1 3
flow 0 3 3
flow 1 0 3
flow 1 2 3
flow 1 4 4
flow 2 1 3
flow 2 5 3
flow 3 0 3
flow 3 4 4
flow 3 6 3
flow 4 1 4
flow 4 3 4
flow 4 5 4
flow 4 7 4
flow 5 2 3
flow 5 4 4
flow 5 8 3
flow 6 3 3
flow 6 7 3
flow 7 4 4
flow 7 6 3
flow 7 8 3
flow 8 5 3
flow 8 7 3
end
