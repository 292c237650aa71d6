#include "base/cpu.h"

#include "base/compiler.h"

static CpuLevel selected_level = CPU_PORTABLE;

static CpuLevel detect_level(void)
{
#ifdef X86_KERNELS
	if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2"))
		return CPU_PORTABLE;
	if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
		return CPU_AVX512;
	return CPU_AVX2;
#else
	return CPU_PORTABLE;
#endif
}

void cpu_set_limit(CpuLevel limit)
{
	selected_level = MIN(detect_level(), limit);
}

CpuLevel cpu_get_level(void)
{
	return selected_level;
}
