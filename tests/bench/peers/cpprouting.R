# cppRouting's contraction hierarchy on a DIMACS graph: the queries in FILE.p2p, or the matrix of
# FILE.sites. Prints the sum of the costs, then the seconds taken after loading the packages.
# usage: cpprouting.R queries|matrix FILE
library(cppRouting)
arguments <- commandArgs(trailingOnly = TRUE)
numbers <- function(suffix, ...) data.table::fread(paste0(arguments[2], suffix), header = FALSE, data.table = FALSE, ...)
invisible(loadNamespace("data.table"))

seconds <- system.time({
	hierarchy <- cpp_contract(makegraph(numbers("", skip = 1, select = 2:4)), silent = TRUE)
	if (arguments[1] == "matrix") {
		sites <- numbers(".sites")$V1
		costs <- get_distance_matrix(hierarchy, from = sites, to = sites, algorithm = "mch")
		data.table::fwrite(as.data.frame(costs), nullfile())
	} else {
		queries <- numbers(".p2p", skip = 1)
		costs <- get_distance_pair(hierarchy, from = queries$V2, to = queries$V3)
	}
})[["elapsed"]]
writeLines(c(sprintf("%.0f", sum(costs, na.rm = TRUE)), paste("seconds", seconds)))
