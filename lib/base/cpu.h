/*
 * Kernels: files named *_kernel.c, which make compiles once for each instruction set. Such a file
 * defines KERNEL(name); its header says DECLARE_KERNEL(type, name); callers use BEST_KERNEL(name).
 */
#ifndef BASE_CPU_H
#define BASE_CPU_H

typedef enum { CPU_PORTABLE, CPU_AVX2, CPU_AVX512 } CpuLevel;

/* Selects this CPU's best instruction set, up to `limit`. Call it before any thread starts. */
void cpu_set_limit(CpuLevel limit);
CpuLevel cpu_get_level(void);

#ifndef KERNEL_SET
#define KERNEL_SET portable
#endif
#define KERNEL_JOIN(name, set) name##_##set
#define KERNEL_NAME(name, set) KERNEL_JOIN(name, set)
#define KERNEL(name) KERNEL_NAME(name, KERNEL_SET)

#define DECLARE_KERNEL(type, name) extern type name##_portable, name##_avx2, name##_avx512

#ifdef X86_KERNELS
#define BEST_KERNEL(name)                                                                          \
	(cpu_get_level() == CPU_AVX512 ? &name##_avx512                                            \
	 : cpu_get_level() == CPU_AVX2 ? &name##_avx2                                              \
				       : &name##_portable)
#else
#define BEST_KERNEL(name) (&name##_portable)
#endif

#endif
