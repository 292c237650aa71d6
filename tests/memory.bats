#!/usr/bin/env bats
# The limits that a machine, a scheduler or a shell puts on memory.
load helpers

# write_mock FILE LINE...
write_mock() {
	mkdir -p "$(dirname "$1")"
	printf '%s\n' "${@:2}" >"$1"
}

@test "the machine's free memory and swap count, if they are known" {
	assert_output 'resource_limits memory .' inf
	write_mock proc/meminfo 'MemFree: 1 kB' 'MemAvailable:    900 kB' 'SwapFree: 100 kB'
	assert_output 'resource_limits memory .' 1024000
}

@test "version 2 control groups: the tightest of ours and its ancestors, less what each uses" {
	write_mock proc/meminfo 'MemAvailable: 1000 kB'
	write_mock proc/self/cgroup '0::/slurm/job 7:a/step'
	job='sys/fs/cgroup/slurm/job 7:a'
	write_mock "$job/step/memory.max" max
	write_mock "$job/sibling/memory.max" 5
	assert_output 'resource_limits memory .' 1024000
	write_mock "$job/step/memory.max" 9000
	assert_output 'resource_limits memory .' 9000
	write_mock sys/fs/cgroup/slurm/memory.max 10000
	write_mock sys/fs/cgroup/slurm/memory.stat 'anon_thp 1' 'anon 2000' 'file 7000' 'shmem 1000'
	assert_output 'resource_limits memory .' 7000
	write_mock sys/fs/cgroup/slurm/memory.stat 'anon 10001'
	assert_output 'resource_limits memory .' 0
}

@test "version 1 control groups: only the memory controller counts" {
	write_mock proc/self/cgroup '5:cpu:/memory' '4:memory:/user/job' 'damaged' '0::/'
	write_mock sys/fs/cgroup/cpu/memory/memory.limit_in_bytes 5
	write_mock sys/fs/cgroup/memory/user/job/memory.limit_in_bytes 9223372036854771712
	write_mock sys/fs/cgroup/memory/user/memory.limit_in_bytes 8000
	write_mock sys/fs/cgroup/memory/user/memory.stat 'rss 1' 'total_cache 6000' 'total_rss 1500' 'total_shmem 500'
	assert_output 'resource_limits memory .' 6000
}

@test "the CPU quota is the tightest of the control groups, in either version" {
	write_mock proc/self/cgroup '0::/a/b' '3:cpuset:/c'
	write_mock sys/fs/cgroup/a/b/cpu.max 'max 100000'
	write_mock sys/fs/cgroup/cpuset/c/cpu.cfs_quota_us 1
	assert_output 'resource_limits cpu .' inf
	write_mock sys/fs/cgroup/a/cpu.max '150000 100000'
	assert_output 'resource_limits cpu .' 1.5
	write_mock proc/self/cgroup '3:cpu,cpuacct:/c'
	write_mock sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us -1
	write_mock sys/fs/cgroup/cpu,cpuacct/c/cpu.cfs_quota_us 400000
	write_mock sys/fs/cgroup/cpu,cpuacct/c/cpu.cfs_period_us 100000
	assert_output 'resource_limits cpu .' 4
}

@test "a container sees its own group as the top one" {
	write_mock sys/fs/cgroup/memory.max 4000
	write_mock sys/fs/cgroup/memory/memory.limit_in_bytes 3000
	write_mock proc/self/cgroup 0::/
	assert_output 'resource_limits memory .' 4000
	write_mock proc/self/cgroup 9:memory:/docker/0123abcd
	assert_output 'resource_limits memory .' 3000
}

@test "a job that fits under ulimit -v also fits under each higher limit" {
	require_plain_build
	[ -d /proc/self ] || skip "only Linux is known to obey the limit"
	demgen -s 1 1000 | dem2graph -A >graph
	for megabytes in 150 180 210; do
		assert_same_output 'dijkstra -j 1 -S -s 1,1 graph' "ulimit -v ${megabytes}000; dijkstra -j 4 -S -s 1,1 graph"
	done
}
