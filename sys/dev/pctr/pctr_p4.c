/* SPDX-License-Identifier: ISC */

/*
 * The Pentium 4.  An ESCR picks the event, and a counter's CCCR picks the
 * ESCR.  Each of four groups of counters has a lower and an upper side, wired
 * to the even and the odd ESCRs.  Both threads of a core see the same
 * registers, so thread 0 counts on the lower side and thread 1 on the upper.
 */

#include "pctr_family.h"

#define P4_MISC_ENABLE	0x1a0
#define  MISC_EMON	0x80U
#define P4_CTR0		0x300
#define P4_CCCR0	0x360
#define  CCCR_ENABLE	0x00001000U
#define  CCCR_SELECT(c)	((c) >> 13 & 7)
#define  CCCR_ANYTHREAD	0x00030000U
#define  CCCR_ALLOWED	0x01fff000U	/* no interrupt, no cascade */
#define  CCCR_OVERFLOW	0x80000000U
#define  ESCR_T0	0x0000000cU	/* thread 1's modes are 2 bits lower */
#define  ESCR_TAG_ON	0x00000010U
#define  ESCR_TAGS	0x000001e0U
#define  ESCR_EVENT(e)	((e) >> 25 & 0x3f)
#define  ESCR_ALLOWED	0x7ffffffcU
#define P4_PEBS_ENABLE	0x3f1
#define  PEBS_UOP_TAG	0x01000000U
#define P4_MATRIX_VERT	0x3f2
#define  REPLAY_ALLOWED	0x0000001301019fffULL	/* never PEBS itself */

#define P4_NCOUNTERS	18
#define P4_UPPER	0x2ccccU
#define P4_BROKEN	1		/* by erratum; Linux shuns it too */

/* The lower ESCR of each unit. */
enum {
	BSU = 0x3a0, FSB = 0x3a2, FIRM = 0x3a4, FLAME = 0x3a6, DAC = 0x3a8,
	MOB = 0x3aa, PMH = 0x3ac, SAAT = 0x3ae, U2L = 0x3b0, BPU = 0x3b2,
	IS = 0x3b4, ITLB = 0x3b6, CRU0 = 0x3b8, IQ = 0x3ba, RAT = 0x3bc,
	SSU = 0x3be, MS = 0x3c0, TBPU = 0x3c2, TC = 0x3c4, IX = 0x3c8,
	ALF = 0x3ca, CRU2 = 0x3cc, CRU4 = 0x3e0
};

/* By group of counters and ESCR select. */
static const uint16_t units[4][8] = {
	{ BPU, IS, MOB, ITLB, PMH, IX, FSB, BSU },
	{ MS, TC, TBPU },
	{ FLAME, FIRM, SAAT, U2L, 0, DAC },
	{ IQ, ALF, RAT, SSU, CRU0, CRU2, CRU4 },
};

#define KEY(unit, event) ((uint32_t)(unit) << 8 | (event))
#define UOP_TYPE	KEY(RAT, 0x02)
#define REPLAY_EVENT	KEY(CRU2, 0x09)

/* Tags that a uop can carry, named like registers so that they conflict. */
#define FRONT_END_TAG	1
#define EXECUTION_TAGS	2

#define LOWER		0x1U
#define UPPER		0x2U
#define WHOLE_CORE	0x4U	/* cannot be counted for each thread */

static int
p4_probe(const struct pctr_bus *bus, struct pctr_ident *id)
{
	struct pctr_pmu *pp = &id->id_pmu;
	uint64_t misc;

	if (id->id_vendor != PCTR_VENDOR_INTEL || pctr_cpu_family(pp) != 15 ||
	    bus->pb_rdmsr(P4_MISC_ENABLE, &misc) != 0 || !(misc & MISC_EMON))
		return ENODEV;
	pp->pp_ngeneral = P4_NCOUNTERS;
	pp->pp_counters = ((1U << P4_NCOUNTERS) - 1) & ~(1U << P4_BROKEN);
	pp->pp_width = 40;
	id->id_counter = P4_CTR0;
	return 0;
}

/* The sides on which an event can be counted. */
static uint32_t
p4_sides(const struct pctr_pmu *pp, uint32_t unit, uint32_t event)
{
	if (unit == 0 || (unit == IQ && pctr_cpu_model(pp) > 2))
		return 0;
	if (unit == SSU)
		return LOWER | WHOLE_CORE;
	if (unit == FIRM)
		return LOWER | UPPER | WHOLE_CORE;
	switch (KEY(unit, event)) {
	case KEY(FSB, 0x03):		/* IOQ_allocation */
		if ((pp->pp_signature & 0xfff) < 0xf27)
			return LOWER | WHOLE_CORE;
		return LOWER | UPPER;
	case KEY(BSU, 0x05):		/* BSQ_allocation */
		return LOWER | WHOLE_CORE;
	case KEY(BSU, 0x06):		/* BSQ_active_entries */
	case KEY(FSB, 0x1a):		/* IOQ_active_entries */
		return UPPER | WHOLE_CORE;
	case KEY(TC, 0x01):		/* TC_deliver_mode */
	case KEY(PMH, 0x01):		/* page_walk_type */
	case KEY(FSB, 0x17):		/* FSB_data_activity */
	case KEY(DAC, 0x05):		/* WC_buffer */
		return LOWER | UPPER | WHOLE_CORE;
	default:
		return LOWER | UPPER;
	}
}

/* A tag does not say who set it: two meanings for one would be summed. */
static int
p4_tagging(const struct pctr_sel *ps, uint32_t key, struct pctr_prog *pg)
{
	const uint32_t shared = PCTR_FD_SHARED | PCTR_FD_DOMAIN;
	uint32_t escr = (uint32_t)(ps->ps_word >> 32);
	uint32_t metric = (uint32_t)ps->ps_extra;

	if ((ps->ps_extrareg != 0 && ps->ps_extrareg != P4_PEBS_ENABLE) ||
	    (ps->ps_extra & ~(key == REPLAY_EVENT ? REPLAY_ALLOWED : 0)))
		return EINVAL;
	if (key == REPLAY_EVENT) {
		pctr_field(pg, P4_MATRIX_VERT, PCTR_ALL, ps->ps_extra >> 32)->
		    fd_flags = shared;
		pctr_field(pg, P4_PEBS_ENABLE, PCTR_ALL,
		    metric != 0 ? metric | PEBS_UOP_TAG : 0)->fd_flags = shared;
	} else if (key == UOP_TYPE)
		pctr_field(pg, FRONT_END_TAG, PCTR_ALL, escr)->fd_flags =
		    PCTR_FD_RULE | PCTR_FD_SHARED;
	if (escr & ESCR_TAG_ON)
		pctr_field(pg, EXECUTION_TAGS, escr & ESCR_TAGS, 0)->fd_flags =
		    PCTR_FD_RULE;
	return 0;
}

static int
p4_program(const struct pctr_pmu *pp, const struct pctr_sel *ps,
    uint32_t thread, struct pctr_prog *pg)
{
	struct pctr_field *fd;
	uint32_t escr = (uint32_t)(ps->ps_word >> 32);
	uint32_t cccr = (uint32_t)ps->ps_word | CCCR_ENABLE;
	uint32_t n = ps->ps_counter, upper = P4_UPPER >> n & 1;
	uint32_t modes = escr & ESCR_T0, sides, unit;

	if (n >= P4_NCOUNTERS || n == P4_BROKEN || modes == 0 ||
	    (escr & ~ESCR_ALLOWED) || (cccr & ~CCCR_ALLOWED))
		return EINVAL;
	unit = units[n < 12 ? n / 4 : 3][CCCR_SELECT(cccr)];
	sides = p4_sides(pp, unit, ESCR_EVENT(escr));
	if ((sides & (upper ? UPPER : LOWER)) == 0 ||
	    p4_tagging(ps, KEY(unit, ESCR_EVENT(escr)), pg) != 0)
		return EINVAL;

	if ((pp->pp_features & PCTR_FEAT_SMT) == 0) {
		if ((cccr & CCCR_ANYTHREAD) != CCCR_ANYTHREAD)
			return EINVAL;
	} else if (sides & WHOLE_CORE) {
		pg->pg_once = 1;
		escr |= modes >> 2;
	} else if (upper)
		return EINVAL;
	else if (thread != 0) {
		n += n == 16 ? 1 : 2;
		upper = 1;
		escr ^= modes | modes >> 2;
	}

	pg->pg_word = (uint64_t)escr << 32 | cccr;
	pg->pg_counter = P4_CTR0 + n;
	pg->pg_rdpmc = n;
	pctr_field(pg, unit + upper, PCTR_ALL, escr);
	fd = pctr_field(pg, P4_CCCR0 + n, ~(uint64_t)CCCR_OVERFLOW, cccr);
	fd->fd_busy = CCCR_ENABLE;
	fd->fd_sticky = CCCR_OVERFLOW;
	return 0;
}

static struct pctr_bank
p4_bank(const struct pctr_pmu *pp)
{
	return (struct pctr_bank){ P4_CTR0, P4_CCCR0, 1, pp->pp_ngeneral };
}

const struct pctr_family pctr_p4 = {
	.pf_probe = p4_probe,
	.pf_program = p4_program,
	.pf_bank = p4_bank,
};
