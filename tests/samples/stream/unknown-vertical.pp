begin pathpipe 1
georef unknown 10 10 500000 0
vertical unknown
terrain 1 2
h 1 1
rule A 4 0
end
