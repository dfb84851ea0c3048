/* SPDX-License-Identifier: ISC */

/* Intel's architectural performance monitoring, versions 1 to 6. */

#include "pctr_family.h"

#define INTEL_CTR0	0xc1
#define INTEL_SEL0	0x186
#define  SEL_EQ		0x0000001000000000ULL
#define  SEL_UMASK2	0x0000ff0000000000ULL
#define INTEL_FIXED0	0x309
#define INTEL_CAPS	0x345
#define  CAPS_FULL_WIDTH 0x2000U
#define INTEL_FIXED_CTL	0x38d
#define  FIXED_MODES	(PCTR_FIXED_K | PCTR_FIXED_U)
#define INTEL_GLOBAL	0x38f
#define INTEL_ACK	0x390
#define INTEL_WIDE0	0x4c1
#define V6_CTR0		0x1900		/* four registers to a counter */
#define V6_SEL0		0x1901
#define V6_FIXED0	0x1980
#define RDPMC_FIXED	0x40000000U

#define MAXLEGACY	8		/* counters with the old addresses */
#define MAXBANK		16		/* of either kind */

#define CPUID1_CAPS		0x00008000U
#define CPUID7_ALWAYS_ABORT	0x00000800U
#define CPUID7_FORCE_ABORT	0x00002000U
#define CPUID7_HYBRID		0x00008000U
#define CPUID71_LEAF23		0x00000100U
#define CPUIDA_BASICS		0x00000003U	/* cycles and instructions */

static uint32_t
first_bits(uint32_t n)
{
	return (1U << (n < MAXBANK ? n : MAXBANK)) - 1;
}

/* Read leaf 0x23, if it is there.  Return whether it lists the counters. */
static int
intel_leaf23(const struct pctr_bus *bus, struct pctr_ident *id,
    uint32_t *general, uint32_t *fixed)
{
	struct pctr_cpuid r;

	if (id->id_maxleaf < 0x23 ||
	    (bus->pb_cpuid(7, 1).eax & CPUID71_LEAF23) == 0)
		return 0;
	r = bus->pb_cpuid(0x23, 0);
	if (r.ebx & 0x1)
		id->id_pmu.pp_features |= PCTR_FEAT_UMASK2;
	if (r.ebx & 0x2)
		id->id_pmu.pp_features |= PCTR_FEAT_EQ;
	if ((r.eax & 0x2) == 0)
		return 0;
	r = bus->pb_cpuid(0x23, 1);
	*general = r.eax;
	*fixed = r.ebx;
	return 1;
}

static int
intel_probe(const struct pctr_bus *bus, struct pctr_ident *id)
{
	struct pctr_pmu *pp = &id->id_pmu;
	struct pctr_cpuid r;
	uint64_t caps;
	uint32_t basic = bus->pb_cpuid(1, 0).ecx, features, fixed = 0, general;

	if (id->id_vendor != PCTR_VENDOR_INTEL || id->id_maxleaf < 0xa)
		return ENODEV;
	r = bus->pb_cpuid(0xa, 0);
	/* EBX has the events that are absent; no real PMU lacks both. */
	if ((r.eax & 0xff) == 0 || (r.ebx & CPUIDA_BASICS) == CPUIDA_BASICS)
		return ENODEV;
	pp->pp_version = r.eax & 0xff;
	general = first_bits(r.eax >> 8 & 0xff);
	pp->pp_width = r.eax >> 16 & 0xff;
	if (pp->pp_version >= 2) {
		fixed = first_bits(r.edx & 0x1f);
		pp->pp_fixedwidth = r.edx >> 5 & 0xff;
		if (pp->pp_fixedwidth == 0)
			pp->pp_fixedwidth = pp->pp_width;
		/* The first Core 2s have three, and own up to none. */
		if (pp->pp_version >= 5)
			fixed |= r.ecx;
		else if ((basic & PCTR_CPUID1_HYPERVISOR) == 0)
			fixed |= 0x7;
	}

	features = bus->pb_cpuid(7, 0).edx;
	if ((features & CPUID7_HYBRID) && id->id_maxleaf >= 0x1a)
		pp->pp_coretype = bus->pb_cpuid(0x1a, 0).eax;
	/* Alder Lake's leaf 0xa tells only what both core types have. */
	if (!intel_leaf23(bus, id, &general, &fixed) && pp->pp_coretype != 0 &&
	    pctr_intel_design(pp) == PCTR_GOLDEN && general <= 0x3f &&
	    fixed <= 0x7) {
		general = general << 2 | 0x3;
		fixed = fixed << 1 | 0x1;
	}
	general &= first_bits(pp->pp_version >= 6 ? MAXBANK : MAXLEGACY);
	fixed &= first_bits(MAXBANK);
	if (general == 0 || pp->pp_width < 32 || pp->pp_width > 64 ||
	    (fixed != 0 && (pp->pp_fixedwidth < 32 || pp->pp_fixedwidth > 64)))
		return ENODEV;
	while (general >> pp->pp_ngeneral != 0)
		pp->pp_ngeneral++;
	/* This microcode uses counter 3 in transactions. */
	if ((features & (CPUID7_FORCE_ABORT | CPUID7_ALWAYS_ABORT)) ==
	    CPUID7_FORCE_ABORT)
		general &= ~0x8U;
	pp->pp_counters = general | fixed << pp->pp_ngeneral;
	id->id_counter = pp->pp_version >= 6 ? V6_CTR0 : INTEL_CTR0;
	if ((basic & CPUID1_CAPS) && bus->pb_rdmsr(INTEL_CAPS, &caps) == 0 &&
	    (caps & CAPS_FULL_WIDTH))
		id->id_alias = INTEL_WIDE0 - INTEL_CTR0;
	return 0;
}

/*
 * A Nehalem or Westmere counter may count cycles or nothing in place of its
 * event unless these events have just run (errata AAK100, AAP53 and BD53).
 */
static int
nehalem_prime(const struct pctr_bus *bus)
{
	static const struct {
		uint32_t	msr;
		uint32_t	value;
	} steps[] = {
		{ INTEL_GLOBAL, 0 },
		{ INTEL_SEL0, 0x4300b5 },
		{ INTEL_SEL0 + 1, 0x4300d2 },
		{ INTEL_SEL0 + 2, 0x4300b1 },
		{ INTEL_SEL0 + 3, 0x4300b1 },
		{ INTEL_GLOBAL, 0xf },
	};
	uint64_t saved[PCTR_NITEMS(steps)];
	uint32_t n;
	int error = 0;

	for (n = 0; n < PCTR_NITEMS(steps); n++)
		if (bus->pb_rdmsr(steps[n].msr, &saved[n]) != 0 ||
		    bus->pb_wrmsr(steps[n].msr, steps[n].value) != 0) {
			error = EIO;
			break;
		}
	/* Other events depend on these, so a failed write gets another try. */
	while (n-- > 0)
		if (bus->pb_wrmsr(steps[n].msr, saved[n]) != 0) {
			bus->pb_wrmsr(steps[n].msr, saved[n]);
			error = EIO;
		}
	return error;
}

static void
intel_enable(const struct pctr_pmu *pp, uint32_t bit, struct pctr_prog *pg)
{
	if (pp->pp_version < 2)
		return;
	pctr_field(pg, INTEL_GLOBAL, PCTR_BIT(bit), PCTR_BIT(bit));
	pg->pg_ackmsr = INTEL_ACK;
	pg->pg_ack = PCTR_BIT(bit);
}

static int
intel_fixed(const struct pctr_pmu *pp, const struct pctr_sel *ps,
    struct pctr_prog *pg)
{
	uint32_t n = ps->ps_counter - pp->pp_ngeneral, shift = 4 * n;

	if (n >= MAXBANK || ps->ps_word == 0 || ps->ps_word > FIXED_MODES ||
	    ps->ps_extrareg != 0)
		return EINVAL;
	pg->pg_word = ps->ps_word;
	pg->pg_counter = pp->pp_version >= 6 ? V6_FIXED0 + 4 * n :
	    INTEL_FIXED0 + n;
	pg->pg_rdpmc = RDPMC_FIXED | n;
	pg->pg_width = pp->pp_fixedwidth;
	intel_enable(pp, 32 + n, pg);
	pctr_field(pg, INTEL_FIXED_CTL, 0xfULL << shift, ps->ps_word << shift)->
	    fd_busy = (uint64_t)FIXED_MODES << shift;
	return 0;
}

static int
intel_program(const struct pctr_pmu *pp, const struct pctr_sel *ps,
    uint32_t thread, struct pctr_prog *pg)
{
	uint64_t word = ps->ps_word | PCTR_EN, also = 0;
	uint32_t design = pctr_intel_design(pp), n = ps->ps_counter;
	int v6 = pp->pp_version >= 6;

	if (ps->ps_extrareg == 0 ? ps->ps_extra != 0 :
	    !pctr_intel_extra_ok(design, ps))
		return EINVAL;
	if (n >= pp->pp_ngeneral)
		return intel_fixed(pp, ps, pg);
	if (pp->pp_features & PCTR_FEAT_EQ)
		also |= SEL_EQ;
	if (pp->pp_features & PCTR_FEAT_UMASK2)
		also |= SEL_UMASK2;
	if (!pctr_selector_ok(word, also) ||
	    (pctr_intel_counters(design, word) >> n & 1) == 0)
		return EINVAL;

	/*
	 * These events leak into the same counter of the other thread.  Cross
	 * over on the second thread, and the leak goes to one that is idle.
	 */
	if ((design & (PCTR_SANDY | PCTR_IVY | PCTR_HASWELL)) &&
	    (PCTR_EVENT(word) & 0xfc) == 0xd0)
		n ^= thread;
	if ((design & (PCTR_NEHALEM | PCTR_WESTMERE)) && pp->pp_ngeneral >= 4 &&
	    pp->pp_version >= 2)
		pg->pg_prime = nehalem_prime;

	pg->pg_word = word;
	pg->pg_counter = v6 ? V6_CTR0 + 4 * n : INTEL_CTR0 + n;
	pg->pg_narrow = !v6;
	pg->pg_rdpmc = n;
	if (ps->ps_extrareg != 0)
		pctr_field(pg, ps->ps_extrareg, PCTR_ALL, ps->ps_extra)->
		    fd_flags = design & (PCTR_NEHALEM | PCTR_WESTMERE) ?
		    PCTR_FD_SHARED | PCTR_FD_DOMAIN : PCTR_FD_SHARED;
	intel_enable(pp, n, pg);
	pctr_field(pg, v6 ? V6_SEL0 + 4 * n : INTEL_SEL0 + n, PCTR_ALL, word)->
	    fd_busy = PCTR_EN;
	return 0;
}

static struct pctr_bank
intel_bank(const struct pctr_pmu *pp)
{
	return (struct pctr_bank){ INTEL_CTR0, INTEL_SEL0, 1, pp->pp_ngeneral };
}

const struct pctr_family pctr_intel = {
	.pf_probe = intel_probe,
	.pf_program = intel_program,
	.pf_bank = intel_bank,
	.pf_cycles = 0x3c,
};
