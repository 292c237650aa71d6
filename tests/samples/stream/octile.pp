begin pathpipe 1
octile
m ..#
m ...
end
