/* SPDX-License-Identifier: ISC */

/* All that depends on the instruction set. */

#include <string.h>

#include "machine.h"

#if defined(__i386__) || defined(__x86_64__)

#include <cpuid.h>

#include <dev/pctr/pctr_family.h>

#define CPUID1_HYPERVISOR	0x80000000U

static struct pctr_cpuid
ask(uint32_t leaf, uint32_t subleaf)
{
	struct pctr_cpuid	r;

	__cpuid_count(leaf, subleaf, r.eax, r.ebx, r.ecx, r.edx);
	return r;
}

static void
ask_intel(struct pctr_pmu *pp, uint32_t maxleaf)
{
	struct pctr_cpuid	r;
	uint32_t		fixed;

	if (maxleaf < 0xa || ((r = ask(0xa, 0)).eax & 0xff) == 0)
		return;
	pp->pp_family = PCTR_FAM_INTEL;
	pp->pp_version = r.eax & 0xff;
	pp->pp_ngeneral = r.eax >> 8 & 0xf;
	fixed = pp->pp_version < 2 ? 0 : (1U << (r.edx & 0xf)) - 1;
	if (pp->pp_version >= 5)
		fixed |= r.ecx & 0xffff;
	pp->pp_counters = ((1U << pp->pp_ngeneral) - 1) |
	    fixed << pp->pp_ngeneral;
	if (maxleaf >= 0x1a)
		pp->pp_coretype = ask(0x1a, 0).eax;
}

static void
ask_amd(struct pctr_pmu *pp)
{
	struct pctr_cpuid	r;

	if (pctr_cpu_family(pp) < 0x19 || ask(0x80000000, 0).eax < 0x80000022 ||
	    ((r = ask(0x80000022, 0)).eax & 1) == 0)
		return;
	pp->pp_family = PCTR_FAM_AMD;
	pp->pp_version = 2;
	pp->pp_ngeneral = r.ebx & 0xf;
	pp->pp_counters = (1U << pp->pp_ngeneral) - 1;
}

void
machine_ask_cpu(struct cpu_facts *cpu)
{
	struct pctr_cpuid	top = ask(0, 0), model = ask(1, 0);
	uint32_t		vendor[] = { top.ebx, top.edx, top.ecx };

	cpu->virtual = (model.ecx & CPUID1_HYPERVISOR) != 0;
	cpu->pmu.pp_signature = model.eax;
	snprintf(cpu->id, sizeof(cpu->id), "%.12s-%u-%X-%X", (char *)vendor,
	    pctr_cpu_family(&cpu->pmu), pctr_cpu_model(&cpu->pmu),
	    model.eax & 0xf);
	if (top.ebx == PCTR_VENDOR_INTEL)
		ask_intel(&cpu->pmu, top.eax);
	else
		ask_amd(&cpu->pmu);
}

#elif defined(__powerpc__)

void
machine_ask_cpu(struct cpu_facts *cpu)
{
	unsigned long	pvr;

	/* The instruction is privileged, and Linux emulates it. */
	__asm__("mfpvr %0" : "=r" (pvr));
	snprintf(cpu->id, sizeof(cpu->id), "power-%04lx", pvr >> 16 & 0xffff);
}

#else

void
machine_ask_cpu(struct cpu_facts *cpu)
{
	cpu->id[0] = '\0';
}

#endif
