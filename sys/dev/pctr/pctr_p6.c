/* SPDX-License-Identifier: ISC */

/* The Pentium Pro to the Pentium M: two counters with one enable bit. */

#include "pctr_family.h"

#define P6_CTR0		0xc1
#define P6_SEL0		0x186
#define P6_MODELS	0x2feaU		/* 1, 3, 5 to 11 and 13 */
#define P6_RDPMC_FIXED	0x619		/* the first sound stepping */

static int
p6_probe(const struct pctr_bus *bus, struct pctr_ident *id)
{
	struct pctr_pmu *pp = &id->id_pmu;
	uint32_t model = pctr_cpu_model(pp);

	(void)bus;
	if (id->id_vendor != PCTR_VENDOR_INTEL || pctr_cpu_family(pp) != 6 ||
	    model > 15 || (P6_MODELS >> model & 1) == 0)
		return ENODEV;
	pp->pp_ngeneral = 2;
	pp->pp_counters = 0x3;
	pp->pp_width = 40;
	id->id_counter = P6_CTR0;
	return 0;
}

static uint32_t
p6_counters(uint32_t event)
{
	if (event == 0x10 || event == 0x14 || event == 0xc1)
		return 0x1;
	return event >= 0x11 && event <= 0x13 ? 0x2 : 0x3;
}

static int
p6_program(const struct pctr_pmu *pp, const struct pctr_sel *ps,
    uint32_t thread, struct pctr_prog *pg)
{
	uint64_t word = ps->ps_word & ~(uint64_t)PCTR_EN;
	uint32_t n = ps->ps_counter;

	(void)thread;
	if (!pctr_selector_ok(word, 0) ||
	    (p6_counters(PCTR_EVENT(word)) >> n & 1) == 0)
		return EINVAL;
	pg->pg_word = n == 0 ? word | PCTR_EN : word;
	pg->pg_counter = P6_CTR0 + n;
	pg->pg_narrow = 1;
	pg->pg_rdpmc = (pp->pp_signature & 0xfff) < P6_RDPMC_FIXED ?
	    PCTR_NO_RDPMC : n;
	/*
	 * Selector 0 enables both counters, and Linux leaves that bit set.  It
	 * is the mode bits that tell an idle counter from a running one.
	 */
	pctr_field(pg, P6_SEL0, PCTR_EN, PCTR_EN)->fd_flags = PCTR_FD_SHARED;
	pctr_field(pg, P6_SEL0 + n, ~(uint64_t)PCTR_EN, word)->fd_busy =
	    PCTR_MODES;
	return 0;
}

static struct pctr_bank
p6_bank(const struct pctr_pmu *pp)
{
	return (struct pctr_bank){ P6_CTR0, P6_SEL0, 1, pp->pp_ngeneral };
}

const struct pctr_family pctr_p6 = {
	.pf_probe = p6_probe,
	.pf_program = p6_program,
	.pf_bank = p6_bank,
};
