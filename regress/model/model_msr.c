/* SPDX-License-Identifier: ISC */

/* The registers: which exist, and what reading and writing them does. */

#include "chip.h"

/* Pin control, interrupt, AnyThread; TSX, PEBS and LBR; guest and host. */
#define FORBID_SEL	0x380000ULL
#define FORBID_INTEL	(FORBID_SEL | 0xfULL << 32)
#define FORBID_AMD	(FORBID_SEL | 0x3ULL << 40)
#define FORBID_FIXED	0xffffffffccccccccULL
#define FORBID_P5	0x02000200ULL
#define FORBID_CCCR	0xfe000000ULL

#define ALL		(~0ULL)

static const struct {
	uint32_t	first, last;
} ranges[] = {
	{ 0x11, 0x13 }, { 0xc1, 0xca }, { 0x186, 0x18f }, { 0x1a6, 0x1a7 },
	{ 0x300, 0x311 }, { 0x329, 0x329 }, { 0x345, 0x345 }, { 0x360, 0x371 },
	{ 0x38d, 0x392 }, { 0x3a0, 0x3e1 }, { 0x3f1, 0x3f2 }, { 0x3f6, 0x3f7 },
	{ 0x4c1, 0x4ca }, { 0x1900, 0x19ff }, { 0xc0000300, 0xc0000303 },
	{ 0xc0010000, 0xc0010007 }, { 0xc0010200, 0xc001020f },
};

/* The first PMU address above the given one, or 0. */
uint32_t
model_next_msr(uint32_t msr)
{
	size_t i;

	for (i = 0; i < NITEMS(ranges); i++)
		if (msr < ranges[i].first)
			return ranges[i].first;
		else if (msr < ranges[i].last)
			return msr + 1;
	return 0;
}

int
model_owns(uint32_t msr)
{
	return msr != 0 && model_next_msr(msr - 1) == msr;
}

static int
control(struct model_reg *r, uint64_t *value, uint64_t valid,
    uint64_t forbidden)
{
	r->value = value;
	r->valid = valid;
	r->forbidden = forbidden;
	return 1;
}

static int
other(struct model_reg *r, uint64_t *value, uint64_t valid, int kind)
{
	r->kind = kind;
	return control(r, value, valid, 0);
}

static int
find_p5(const struct model_chip *chip, struct model_bank *b, uint32_t msr,
    struct model_reg *r)
{
	if (msr == 0x11)
		return control(r, &b->sel[0], chip->selector_bits, FORBID_P5);
	if (msr - 0x12 < 2)
		return other(r, &b->ctr[msr - 0x12], ONES(40), REG_COUNTER);
	return 0;
}

static int
find_p4(const struct model_chip *chip, struct model_bank *b, uint32_t msr,
    struct model_reg *r)
{
	if (msr - 0x300 < 18)
		return other(r, &b->ctr[msr - 0x300], ONES(40), REG_COUNTER);
	if (msr - 0x360 < 18)
		return control(r, &b->sel[msr - 0x360], chip->selector_bits,
		    FORBID_CCCR);
	if (model_p4_has_escr(msr))
		return control(r, &b->escr[msr - P4_ESCR0],
		    chip->flags & CHIP_HT ? 0x7fffffff : 0x7ffffffc, 0);
	if (msr == 0x3f1)
		return control(r, &b->pebs, 0x07019fff, ONE(25) | ONE(26));
	if (msr == 0x3f2)
		return control(r, &b->vert, 0x1f, 0);
	return 0;
}

static int
find_global(const struct model_chip *chip, const struct model_core *core,
    struct model_bank *b, uint32_t msr, struct model_reg *r)
{
	/* AnyThread came with version 3, and went as adaptive PEBS came. */
	uint64_t field = chip->version >= 5 ? 0xb | ONE(32) :
	    chip->version >= 3 ? 0xf : 0xb;
	uint64_t bits = 0;
	unsigned int i;

	switch (msr) {
	case 0x38d:
		for (i = 0; i < MODEL_MAXFIXED; i++)
			if (core->fixed & 1U << i)
				bits |= field << 4 * i;
		return control(r, &b->fixedctl, bits, FORBID_FIXED);
	case 0x38e:
		return other(r, &b->status, 0, REG_READONLY);
	}
	bits = ONES(core->ngeneral) | (uint64_t)core->fixed << 32 |
	    (core->metrics ? ONE(48) : 0);
	if (msr == 0x38f)
		return control(r, &b->global, bits, 0);
	if (msr == 0x390)
		return other(r, &b->status, bits | 0x3ULL << 62, REG_CLEAR);
	return 0;
}

static int
find_second(const struct model_core *core, struct model_bank *b, uint32_t msr,
    struct model_reg *r)
{
	if (msr - 0x1a6 < 2 && core->offcore_bits != 0)
		return control(r, &b->offcore[msr - 0x1a6], core->offcore_bits,
		    0);
	if (msr == 0x3f6 && core->offcore_bits != 0)
		return control(r, &b->latency, 0xffff, 0);
	if (msr == 0x3f7 && core->frontend_bits != 0)
		return control(r, &b->frontend, core->frontend_bits, 0);
	if (msr == 0x329 && core->metrics)
		return other(r, &b->metrics, ALL, REG_COUNTER);
	return 0;
}

/* Version 6 adds a second address for each counter and selector. */
static uint32_t
legacy_address(uint32_t msr)
{
	uint32_t i = (msr & 0x7f) / 4;

	if (msr - 0x1900 < 4 * 10 && msr % 4 < 2)
		return (msr % 4 == 0 ? 0x4c1 : 0x186) + i;
	if (msr - 0x1980 < 4 * MODEL_MAXFIXED && msr % 4 == 0)
		return 0x309 + i;
	return msr;
}

static int
find_intel(const struct model_chip *chip, const struct model_core *core,
    struct model_bank *b, uint32_t msr, struct model_reg *r)
{
	uint64_t bits = chip->selector_bits;

	if (chip->version >= 6 && msr != legacy_address(msr)) {
		msr = legacy_address(msr);
		r->alias = 1;
	}
	if (chip->family == FAM_P6 && msr == 0x187)
		bits &= ~SEL_ENABLE;
	if (msr - 0x186 < core->ngeneral)
		return control(r, &b->sel[msr - 0x186], bits, FORBID_INTEL);
	if (msr - 0xc1 < core->ngeneral)
		return other(r, &b->ctr[msr - 0xc1], ALL, REG_COUNTER32);
	if (chip->version < 2)
		return 0;
	if (msr - 0x309 < MODEL_MAXFIXED && core->fixed & 1U << (msr - 0x309))
		return other(r, &b->fixed[msr - 0x309], ONES(chip->width),
		    REG_COUNTER);
	if (msr == 0x3f1)
		return control(r, &b->pebs, ONES(core->ngeneral), ALL);
	if (chip->flags & CHIP_FULLWIDTH && msr == 0x345)
		return other(r, &b->caps, 0, REG_READONLY);
	if (chip->flags & CHIP_FULLWIDTH && msr - 0x4c1 < core->ngeneral) {
		r->alias = 1;
		return other(r, &b->ctr[msr - 0x4c1], ONES(chip->width),
		    REG_COUNTER);
	}
	return find_global(chip, core, b, msr, r) ||
	    find_second(core, b, msr, r);
}

static int
find_amd(const struct model_chip *chip, const struct model_core *core,
    struct model_bank *b, uint32_t msr, struct model_reg *r)
{
	uint32_t old = msr - 0xc0010000, ext = msr - 0xc0010200;

	if (old < 8) {
		ext = old % 4 * 2 + old / 4;
		r->alias = core->ngeneral == 6;
	} else if (core->ngeneral != 6)
		return 0;
	if (ext < 12 && ext % 2 == 0)
		return control(r, &b->sel[ext / 2], chip->selector_bits,
		    FORBID_AMD);
	if (ext < 12)
		return other(r, &b->ctr[ext / 2], ALL, REG_COUNTER);
	if (chip->version < 2)
		return 0;
	if (msr == 0xc0000300)
		return other(r, &b->status, 0, REG_READONLY);
	if (msr == 0xc0000301)
		return control(r, &b->global, ONES(6), 0);
	if (msr == 0xc0000302)
		return other(r, &b->status, ONES(6) | ONE(58), REG_CLEAR);
	return 0;
}

int
model_find(struct model *m, unsigned int cpu, uint32_t msr, struct model_reg *r)
{
	const struct model_chip *chip = m->chip;
	struct model_bank *b = model_bank(m, cpu);

	memset(r, 0, sizeof(*r));
	if (chip->family == FAM_P5)
		return find_p5(chip, b, msr, r);
	if (chip->family == FAM_AMD)
		return find_amd(chip, model_core(m, cpu), b, msr, r);
	/* Only its "performance monitoring available" bit is ours. */
	if (msr == 0x1a0 && chip->family != FAM_P6)
		return other(r, &b->misc, 0, REG_READONLY);
	if (chip->family == FAM_P4)
		return find_p4(chip, b, msr, r);
	return find_intel(chip, model_core(m, cpu), b, msr, r);
}

int
model_store(struct model *m, unsigned int cpu, uint32_t msr, uint64_t value)
{
	struct model_reg r;

	if (!model_find(m, cpu, msr, &r) || (value & ~r.valid) != 0)
		return -1;
	switch (r.kind) {
	case REG_CONTROL:
		*r.value = value;
		break;
	case REG_COUNTER32:
		value = value & ONE(31) ? value | ~ONES(32) : value & ONES(32);
		*r.value = value & ONES(m->chip->width);
		break;
	case REG_COUNTER:
		*r.value = value & ONES(m->chip->width);
		break;
	case REG_CLEAR:
		*r.value &= ~value;
		break;
	case REG_READONLY:
		return -1;
	}
	return 0;
}

static int
fault(struct model *m)
{
	m->stats.faults++;
	return -1;
}

int
model_rdmsr(struct model *m, unsigned int cpu, uint32_t msr, uint64_t *value)
{
	struct model_bank *b = model_bank(m, cpu);
	struct model_reg r;
	unsigned int i;

	m->stats.reads++;
	model_tick(m, cpu);
	*value = 0;
	if (m->hypervisor == HV_HIDE || !model_find(m, cpu, msr, &r))
		return fault(m);
	if (r.kind == REG_CLEAR || (m->hypervisor == HV_ZEROS && msr != 0x1a0))
		return 0;
	*value = *r.value;
	for (i = 0; i < MODEL_MAXCTR; i++)
		if (r.value == &b->ctr[i])
			*value = model_counter(m, cpu, i);
	return 0;
}

int
model_wrmsr(struct model *m, unsigned int cpu, uint32_t msr, uint64_t value)
{
	struct model_reg r;

	m->stats.writes++;
	model_tick(m, cpu);
	if (m->fail != 0 && --m->fail == 0)
		return fault(m);
	if (m->hypervisor == HV_HIDE || !model_find(m, cpu, msr, &r))
		return fault(m);
	if ((value & r.forbidden) != 0) {
		m->stats.forbidden++;
		m->stats.forbidden_msr = msr;
		m->stats.forbidden_bits = value & r.forbidden;
	}
	if (m->hypervisor == HV_ZEROS)
		return 0;
	return model_store(m, cpu, msr, value) == 0 ? 0 : fault(m);
}

int
model_rdpmc(struct model *m, unsigned int cpu, uint32_t index, uint64_t *value)
{
	const struct model_core *core = model_core(m, cpu);
	uint32_t fixed = index - (1U << 30);
	uint64_t mask = ALL;

	m->stats.rdpmcs++;
	model_tick(m, cpu);
	*value = 0;
	if (m->hypervisor == HV_HIDE)
		return fault(m);
	if (m->chip->family == FAM_P4 && index & 1U << 31) {
		index &= ~(1U << 31);
		mask = ONES(32);
	}
	if (m->hypervisor == HV_ZEROS)
		mask = 0;
	if (index < core->ngeneral)
		*value = model_counter(m, cpu, index) & mask;
	else if (fixed < MODEL_MAXFIXED && core->fixed & 1U << fixed)
		*value = model_bank(m, cpu)->fixed[fixed] & mask;
	else if (index != 1U << 29 || !core->metrics)
		return fault(m);
	return 0;
}
