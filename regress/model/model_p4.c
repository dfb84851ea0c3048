/* SPDX-License-Identifier: ISC */

/*
 * The Pentium 4.  An event happens in a unit and is seen by that unit's two
 * ESCRs; a CCCR chooses one of the ESCRs that are wired to its counter.
 */

#include "chip.h"

#define ESCR_TAG	ONE(4)
#define CCCR_COMPARE	ONE(18)
#define CCCR_COMPLEMENT	ONE(19)
#define CCCR_EDGE	ONE(24)
#define CCCR_OVERFLOW	ONE(31)
#define PEBS_UOP_TAG	ONE(24)

#define UNIT(code)	((uint32_t)((code) >> 24))
#define EVENT(code)	((code) >> 16 & 0xff)
#define MASK(code)	((code) & 0xffff)

/* Events, as a code without its mask. */
#define UOP_TYPE	0x3bc02U
#define FRONT_END_EVENT	0x3cc08U
#define REPLAY_EVENT	0x3cc09U
#define EXECUTION_EVENT	0x3cc0cU
#define BSQ_ALLOCATION	0x3a005U
#define BSQ_ACTIVE	0x3a006U
#define IOQ_ACTIVE	0x3a21aU

/* The even ESCR for each group of counters and each ESCR select. */
static const uint16_t wiring[4][8] = {
	{ 0x3b2, 0x3b4, 0x3aa, 0x3b6, 0x3ac, 0x3c8, 0x3a2, 0x3a0 },
	{ 0x3c0, 0x3c4, 0x3c2 },
	{ 0x3a6, 0x3a4, 0x3ae, 0x3b0, 0, 0x3a8 },
	{ 0x3ba, 0x3ca, 0x3bc, 0x3be, 0x3b8, 0x3cc, 0x3e0 },
};

/* Events that cannot tell the threads apart. */
static const uint32_t corewide[] = {
	0x3c401, 0x3ac01, 0x3a217, 0x3a434, 0x3a408, 0x3a40c, 0x3a40a, 0x3a40e,
	0x3a402, 0x3a41a, 0x3a404, 0x3a805
};

int
model_p4_has_escr(uint32_t msr)
{
	unsigned int i;

	/* The IQ pair went with model 3, and SSU never had a second. */
	if (msr < P4_ESCR0 || msr == 0x3ba || msr == 0x3bb || msr == 0x3bf)
		return 0;
	for (i = 0; i < 4 * 8; i++)
		if (wiring[i / 8][i % 8] == (msr & ~1U))
			return 1;
	return 0;
}

/* The ESCR through which a running counter sees the event, or 0. */
static uint64_t
watching(struct model *m, unsigned int cpu, unsigned int i,
    const struct model_event *e)
{
	const struct model_bank *b = model_bank(m, cpu);
	uint64_t cccr = b->sel[i], escr, modes, id = e->code >> 16;
	unsigned int odd = i < 16 ? i / 2 % 2 : i % 2, n;
	uint32_t unit = wiring[i < 16 ? i / 4 : 3][cccr >> 13 & 7];

	if ((cccr & P4_CCCR_ENABLE) == 0 || (cccr >> 16 & 3) != 3 ||
	    unit != UNIT(e->code) || !model_p4_has_escr(unit + odd))
		return 0;
	if (odd ? id == BSQ_ALLOCATION : id == BSQ_ACTIVE || id == IOQ_ACTIVE)
		return 0;
	escr = b->escr[unit + odd - P4_ESCR0];
	modes = m->chip->flags & CHIP_HT && cpu % 2 == 1 ? escr : escr >> 2;
	for (n = 0; n < NITEMS(corewide); n++)
		if (id == corewide[n])
			modes = escr | escr >> 2;
	if ((modes & e->mode) == 0 || (escr >> 25 & 0x3f) != EVENT(e->code))
		return 0;
	/* A uop carries every tag at once, so any of them will do. */
	if (id == EXECUTION_EVENT)
		return (escr >> 9 & MASK(e->code)) != 0 ? escr : 0;
	return (MASK(e->code) & ~(escr >> 9)) == 0 ? escr : 0;
}

static uint64_t
filter(uint64_t cccr, uint64_t n, uint64_t per)
{
	if ((cccr & CCCR_COMPARE) == 0)
		return n;
	if ((per > (cccr >> 20 & 0xf)) == ((cccr & CCCR_COMPLEMENT) != 0))
		return 0;
	return cccr & CCCR_EDGE ? 1 : n / per;
}

/* Advance the counters, and return the tags that the ESCRs hand out. */
static uint64_t
count(struct model *m, unsigned int cpu, const struct model_event *e,
    uint64_t n)
{
	struct model_bank *b = model_bank(m, cpu);
	uint64_t escr, more, tags = 0;
	unsigned int i;

	for (i = 0; i < 18; i++) {
		if ((escr = watching(m, cpu, i, e)) == 0)
			continue;
		if (e->code >> 16 == UOP_TYPE) {
			/* It only tags; its own counter stands still. */
			tags = 1;
			continue;
		}
		if (escr & ESCR_TAG)
			tags |= escr >> 5 & 0xf;
		more = filter(b->sel[i], n, e->per != 0 ? e->per : 1);
		if (more > ONES(40) - b->ctr[i])
			b->sel[i] |= CCCR_OVERFLOW;
		b->ctr[i] = (b->ctr[i] + more) & ONES(40);
	}
	return tags;
}

void
model_p4_inject(struct model *m, unsigned int cpu, const struct model_event *e,
    uint64_t n)
{
	const struct model_bank *b = model_bank(m, cpu);
	struct model_event retired = *e;
	uint64_t id = e->code >> 16, tags;

	if (id == REPLAY_EVENT && (e->extra == 0 ||
	    ((e->extra | PEBS_UOP_TAG) & ~(b->vert << 32 | b->pebs)) != 0))
		return;
	if ((tags = count(m, cpu, e, n)) == 0)
		return;
	retired.code = id == UOP_TYPE ? FRONT_END_EVENT : EXECUTION_EVENT;
	retired.code = retired.code << 16 | tags;
	count(m, cpu, &retired, n);
}
