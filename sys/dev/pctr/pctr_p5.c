/* SPDX-License-Identifier: ISC */

/* The Pentium: two counters, each with half of one control register. */

#include "pctr_family.h"

#define P5_CESR		0x11
#define P5_CTR0		0x12
#define P5_WORD		0x1ffU		/* all but pin control */
#define P5_MODES	(P5CTR_K | P5CTR_U)

static int
p5_probe(const struct pctr_bus *bus, struct pctr_ident *id)
{
	struct pctr_pmu *pp = &id->id_pmu;

	(void)bus;
	if (id->id_vendor != PCTR_VENDOR_INTEL || pctr_cpu_family(pp) != 5 ||
	    pctr_cpu_model(pp) == 0)
		return ENODEV;
	pp->pp_ngeneral = 2;
	pp->pp_counters = 0x3;
	pp->pp_width = 40;
	id->id_counter = P5_CTR0;
	return 0;
}

static int
p5_program(const struct pctr_pmu *pp, const struct pctr_sel *ps,
    uint32_t thread, struct pctr_prog *pg)
{
	uint32_t n = ps->ps_counter, shift = 16 * n;

	(void)pp;
	(void)thread;
	if (n > 1 || ps->ps_word > P5_WORD || (ps->ps_word & P5_MODES) == 0)
		return EINVAL;
	pg->pg_word = ps->ps_word;
	pg->pg_counter = P5_CTR0 + n;
	/* The instruction came only with MMX. */
	pg->pg_rdpmc = PCTR_NO_RDPMC;
	pctr_field(pg, P5_CESR, 0xffffULL << shift, ps->ps_word << shift)->
	    fd_busy = P5_MODES << shift;
	return 0;
}

/* Linux keeps one reservation for all of this family's registers. */
static struct pctr_bank
p5_bank(const struct pctr_pmu *pp)
{
	(void)pp;
	return (struct pctr_bank){ P5_CTR0, P5_CESR, 1, 1 };
}

const struct pctr_family pctr_p5 = {
	.pf_probe = p5_probe,
	.pf_program = p5_program,
	.pf_bank = p5_bank,
};
