/* Hides AVX-512, AVX-VNNI and AMX from a process and its children, since ONNX Runtime has no switch
 * for that. It needs Linux, and `cpuid_fault` in /proc/cpuinfo.
 *
 *   cc -shared -fPIC -o build/avx2_only.so benchmarks/avx2_only.c
 *   LD_PRELOAD=$PWD/build/avx2_only.so python -m benchmarks.speed FILM
 */
#define _GNU_SOURCE
#include <asm/prctl.h>
#include <cpuid.h>
#include <signal.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#define CPUID_OPCODE 0xa20f
/* The bits of leaf 7 that announce them. */
#define HIDDEN_IN_EBX 0xdc230000
#define HIDDEN_IN_ECX 0x00005f42
#define HIDDEN_IN_EDX 0x03c0010c

static long allow_cpuid(int is_allowed) {
    return syscall(SYS_arch_prctl, ARCH_SET_CPUID, is_allowed);
}

static void answer_cpuid(int number, siginfo_t *info, void *context) {
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    if (info->si_code != SI_KERNEL || *(unsigned short *)registers[REG_RIP] != CPUID_OPCODE) {
        signal(number, SIG_DFL); /* A real crash. */
        return;
    }
    unsigned leaf = registers[REG_RAX], part = registers[REG_RCX], a, b, c, d;
    allow_cpuid(1);
    __cpuid_count(leaf, part, a, b, c, d);
    allow_cpuid(0);
    if (leaf == 7 && part == 0) b &= ~HIDDEN_IN_EBX, c &= ~HIDDEN_IN_ECX, d &= ~HIDDEN_IN_EDX;
    if (leaf == 7 && part > 0) a = b = c = d = 0;
    registers[REG_RAX] = a, registers[REG_RBX] = b, registers[REG_RCX] = c, registers[REG_RDX] = d;
    registers[REG_RIP] += 2;
}

__attribute__((constructor)) static void begin(void) {
    struct sigaction action = {.sa_sigaction = answer_cpuid, .sa_flags = SA_SIGINFO};
    if (sigaction(SIGSEGV, &action, NULL) || allow_cpuid(0)) {
        perror("This processor cannot be held to AVX2");
        _exit(1);
    }
}
