/* SPDX-License-Identifier: ISC */

/* Which counters an event advances, on every family but the Pentium 4. */

#include "chip.h"

#define CODE_BITS	0xff0f0000ffffULL
#define UMASK_BITS	0xff000000ff00ULL
#define EVENT_BITS	0x000f000000ffULL
#define SEL_EDGE	ONE(18)
#define SEL_INVERT	ONE(23)
#define SEL_EQUAL	ONE(36)
#define AMD_MERGE	0xf000000ffULL
#define NS_PER_MS	1000000U

/* The event wired to each fixed counter. */
static const uint16_t fixed_code[MODEL_MAXFIXED] = {
	0x00c0, 0x003c, 0x0300, 0x0400, 0x0073, 0x019c, 0x02c2
};

static int
merged(struct model *m, unsigned int cpu, unsigned int i)
{
	return m->chip->flags & CHIP_MERGE && i % 2 == 0 &&
	    (model_bank(m, cpu)->sel[i + 1] & (EVENT_BITS | SEL_ENABLE)) ==
	    (AMD_MERGE | SEL_ENABLE);
}

/* The odd counter of a merged pair holds the even one's top 16 bits. */
uint64_t
model_counter(struct model *m, unsigned int cpu, unsigned int i)
{
	const struct model_bank *b = model_bank(m, cpu);

	return merged(m, cpu, i) ? b->ctr[i + 1] << 48 | b->ctr[i] : b->ctr[i];
}

static void
add(struct model *m, struct model_bank *b, uint64_t *ctr, unsigned int bit,
    uint64_t n)
{
	uint64_t max = ONES(m->chip->width);

	if (n > max - *ctr && m->chip->version >= 2)
		b->status |= ONE(bit);
	*ctr = (*ctr + n) & max;
}

static int
may_count(const struct model_core *core, unsigned int i, uint64_t sel)
{
	const struct model_limit *l;
	uint64_t event = (sel & 0xff) | (sel >> 24 & 0xf00);

	for (l = core->limits; l != NULL && l->counters != 0; l++)
		if (event >= l->first && event <= l->last &&
		    (l->umask == 0 || l->umask == (sel >> 8 & 0xff)))
			return l->counters >> i & 1;
	return 1;
}

static int
selects(const struct model_core *core, const struct model_bank *b, uint64_t sel,
    const struct model_event *e)
{
	uint64_t code = sel & CODE_BITS, umask = e->code & UMASK_BITS;
	unsigned int i;

	for (i = 0; i < 2 && core->offcore_bits != 0; i++)
		if (code == core->offcore[i])
			return (e->code == core->offcore[0] ||
			    e->code == core->offcore[1]) && e->extra != 0 &&
			    (e->extra & ~b->offcore[i]) == 0;
	if (core->frontend_bits != 0 && (code & EVENT_BITS) == 0xc6 &&
	    e->extra != b->frontend)
		return 0;
	/* Event 0 stands for the fixed counters' own events. */
	if (core->fixed != 0 && (code & EVENT_BITS) == 0)
		return 0;
	if (umask == 0)
		return code == e->code;
	return ((code ^ e->code) & EVENT_BITS) == 0 && (umask & ~code) == 0;
}

/* What a selector makes of n events that come "per" to a cycle. */
static uint64_t
filter(uint64_t sel, uint64_t n, uint64_t per)
{
	uint64_t threshold = sel >> 24 & 0xff;
	int pass;

	if (threshold == 0)
		return sel & SEL_EDGE ? 1 : n;
	pass = sel & SEL_EQUAL ? per == threshold : per >= threshold;
	if (pass == ((sel & SEL_INVERT) != 0))
		return 0;
	return sel & SEL_EDGE ? 1 : n / per;
}

static int
enabled(const struct model_chip *chip, const struct model_bank *b,
    unsigned int i)
{
	if (chip->version >= 2 && (b->global & ONE(i)) == 0)
		return 0;
	/* With SVM off, neither "guest only" nor "host only" ever holds. */
	if (chip->family == FAM_AMD && (b->sel[i] >> 40 & 3) % 3 != 0)
		return 0;
	return (b->sel[chip->family == FAM_P6 ? 0 : i] & SEL_ENABLE) != 0;
}

static void
general(struct model *m, unsigned int cpu, unsigned int i,
    const struct model_event *e, uint64_t n)
{
	const struct model_core *core = model_core(m, cpu);
	struct model_bank *b = model_bank(m, cpu);
	uint64_t sel = b->sel[i], per = e->per;

	if (m->chip->family == FAM_INTEL)
		sel &= ~(0xfULL << 32);
	if (!enabled(m->chip, b, i) || (sel >> 16 & e->mode) == 0 ||
	    !selects(core, b, sel, e) || !may_count(core, i, sel))
		return;
	if (per == 0)
		per = m->chip->flags & CHIP_MERGE &&
		    (sel & EVENT_BITS) == 0x003 ? 64 : 1;
	if (merged(m, cpu, i)) {
		n = model_counter(m, cpu, i) + filter(sel, n, per);
		b->ctr[i] = n & ONES(48);
		b->ctr[i + 1] = n >> 48;
		return;
	}
	/* A lone counter takes at most 15 in a cycle. */
	if (m->chip->flags & CHIP_MERGE && per > 15) {
		n = n / per * 15 + (n % per < 15 ? n % per : 15);
		per = 15;
	}
	add(m, b, &b->ctr[i], i, filter(sel, n, per));
	b = model_bank(m, cpu ^ 1);
	if (m->chip->flags & CHIP_LEAKY && (sel & 0xfc) == 0xd0 &&
	    enabled(m->chip, b, i))
		add(m, b, &b->ctr[i], i, n);
}

static void
p5_inject(struct model *m, unsigned int cpu, const struct model_event *e,
    uint64_t n)
{
	struct model_bank *b = model_bank(m, cpu);
	unsigned int i;

	for (i = 0; i < 2; i++) {
		uint64_t half = b->sel[0] >> 16 * i;

		if ((half & 0x3f) == e->code &&
		    half & (e->mode == MODEL_USER ? 0x80 : 0x40))
			add(m, b, &b->ctr[i], i,
			    half & 0x100 && e->per != 0 ? n / e->per : n);
	}
}

static void
core_inject(struct model *m, unsigned int cpu, const struct model_event *e,
    uint64_t n)
{
	struct model_bank *b = model_bank(m, cpu);
	unsigned int i, mode = e->mode == MODEL_USER ? 2 : 1;

	for (i = 0; i < model_core(m, cpu)->ngeneral; i++)
		general(m, cpu, i, e, n);
	for (i = 0; i < MODEL_MAXFIXED; i++)
		if (e->code == fixed_code[i] && b->fixedctl >> 4 * i & mode &&
		    b->global & ONE(32 + i))
			add(m, b, &b->fixed[i], 32 + i, n);
}

void
model_inject(struct model *m, unsigned int cpu, const struct model_event *e,
    uint64_t n)
{
	if (n == 0 || m->hypervisor != HV_NONE || m->offline & 1U << cpu)
		return;
	if (m->chip->family == FAM_P5)
		p5_inject(m, cpu, e, n);
	else if (m->chip->family == FAM_P4)
		model_p4_inject(m, cpu, e, n);
	else
		core_inject(m, cpu, e, n);
	if (m->chip->flags & CHIP_NORTHBRIDGE && (e->code & 0xe0) == 0xe0)
		core_inject(m, cpu ^ 1, e, n);
}

static uint64_t
flowed(uint64_t rate, uint64_t ns)
{
	return ns / NS_PER_MS * rate + ns % NS_PER_MS * rate / NS_PER_MS;
}

void
model_flow(struct model *m)
{
	const struct model_flow *f;
	uint64_t now;
	unsigned int cpu;

	if (m->nflows == 0 || (now = m->nanotime()) <= m->flowed)
		return;
	for (f = m->flow; f < m->flow + m->nflows; f++) {
		uint64_t n = flowed(f->rate, now) - flowed(f->rate, m->flowed);

		for (cpu = 0; cpu < m->ncpus; cpu++)
			if (f->cpus & 1U << cpu)
				model_inject(m, cpu, &f->event, n);
	}
	m->flowed = now;
}

void
model_tick(struct model *m, unsigned int cpu)
{
	static const uint64_t cycles[] = {
		[FAM_P5] = 0x16, [FAM_P6] = 0x79, [FAM_P4] = 0x3a2130001ULL,
		[FAM_INTEL] = 0x3c, [FAM_AMD] = 0x76
	};
	struct model_event e = { cycles[m->chip->family], 0, 0, MODEL_KERNEL };

	model_flow(m);
	model_inject(m, cpu, &e, m->tick);
}
