/* SPDX-License-Identifier: ISC */

/* The personalities, and how CPUID describes them. */

#include "chip.h"

#define SEL_P6		0xffdfffffULL	/* bit 21 came with version 3 */
#define SEL_V3		0xffffffffULL
#define SEL_TSX		(SEL_V3 | ONE(32) | ONE(33))
#define SEL_V5		(SEL_P6 | ONE(32) | ONE(33) | ONE(34))
#define SEL_V6		(SEL_V5 | ONE(35) | ONE(36) | 0xffULL << 40)
#define SEL_10H		(SEL_P6 | 0xfULL << 32 | ONE(40) | ONE(41))

/* In each list the first match holds; with none, any counter will do. */
static const struct model_limit p6_limits[] = {
	{ 0x10, 0x10, 0, 0x1 }, { 0x14, 0x14, 0, 0x1 }, { 0xc1, 0xc1, 0, 0x1 },
	{ 0x11, 0x13, 0, 0x2 }, { 0 }
};
static const struct model_limit core_limits[] = {
	{ 0x14, 0x14, 0, 0x1 }, { 0xc1, 0xc1, 0, 0x1 }, { 0x11, 0x13, 0, 0x2 },
	{ 0x19, 0x19, 0, 0x2 }, { 0 }
};
static const struct model_limit core2_limits[] = {
	{ 0x10, 0x10, 0, 0x1 }, { 0x14, 0x14, 0, 0x1 }, { 0x18, 0x18, 0, 0x1 },
	{ 0xa1, 0xa1, 0, 0x1 }, { 0xc9, 0xc9, 0, 0x1 }, { 0xcb, 0xcb, 0, 0x1 },
	{ 0x11, 0x13, 0, 0x2 }, { 0x19, 0x19, 0, 0x2 }, { 0 }
};
static const struct model_limit haswell_limits[] = {
	{ 0xc0, 0xc0, 0x01, 0x2 }, { 0x48, 0x48, 0x01, 0x4 }, { 0 }
};
static const struct model_limit skylake_limits[] = {
	{ 0xc0, 0xc0, 0x01, 0x2 }, { 0 }
};
static const struct model_limit cove_limits[] = {
	{ 0x2e, 0x2e, 0, 0xff }, { 0x3c, 0x3c, 0, 0xff },
	{ 0x01, 0x8f, 0, 0x0f }, { 0xd0, 0xdf, 0, 0x0f },
	{ 0xa3, 0xa3, 0x01, 0x0f }, { 0xa3, 0xa3, 0x02, 0x0f },
	{ 0xa3, 0xa3, 0x08, 0x0f }, { 0xa4, 0xa4, 0x04, 0x01 },
	{ 0xa4, 0xa4, 0x08, 0x01 }, { 0 }
};
static const struct model_limit amd15h_limits[] = {
	{ 0x003, 0x003, 0, 0x08 }, { 0x00b, 0x00b, 0, 0x08 },
	{ 0x00d, 0x00d, 0, 0x08 }, { 0x02d, 0x02d, 0, 0x08 },
	{ 0x02e, 0x02e, 0, 0x09 }, { 0x023, 0x023, 0, 0x07 },
	{ 0x031, 0x031, 0, 0x07 }, { 0x043, 0x043, 0, 0x07 },
	{ 0x045, 0x046, 0, 0x07 }, { 0x054, 0x055, 0, 0x07 },
	{ 0x08f, 0x08f, 0, 0x01 }, { 0x187, 0x188, 0, 0x01 },
	{ 0x1c0, 0x1c0, 0, 0x38 }, { 0x0db, 0x0df, 0, 0x3f },
	{ 0x1d6, 0x1d6, 0, 0x3f }, { 0x1d8, 0x1d8, 0, 0x3f },
	{ 0x000, 0x01f, 0, 0x38 }, { 0x060, 0x09f, 0, 0x07 },
	{ 0x160, 0x19f, 0, 0x07 }, { 0x0d0, 0x0df, 0, 0x07 },
	{ 0x1d0, 0x1df, 0, 0x07 },
	/* These belong to the northbridge: there is no counter 7. */
	{ 0x0e0, 0x0ff, 0, 0x80 }, { 0x1e0, 0x1ff, 0, 0x80 }, { 0 }
};

static const struct model_core p5 = { .ngeneral = 2 };
static const struct model_core p6 = { .ngeneral = 2, .limits = p6_limits };
static const struct model_core p4 = { .ngeneral = 18 };
static const struct model_core yonah = { .ngeneral = 2, .limits = core_limits };
static const struct model_core merom = {
	.ngeneral = 2, .fixed = 0x7, .limits = core2_limits
};
static const struct model_core haswell = {
	.ngeneral = 4, .fixed = 0x7, .limits = haswell_limits,
	.offcore = { 0x01b7, 0x01bb }, .offcore_bits = 0x3fffff8fffULL
};
static const struct model_core skylake = {
	.ngeneral = 4, .fixed = 0x7, .limits = skylake_limits,
	.offcore = { 0x01b7, 0x01bb }, .offcore_bits = 0x3fffff8fffULL,
	.frontend_bits = 0x7fff17
};
static const struct model_core goldencove = {
	.ngeneral = 8, .fixed = 0xf, .limits = cove_limits,
	.offcore = { 0x012a, 0x012b }, .offcore_bits = 0x3fffffffffULL,
	.frontend_bits = 0x7fff1f, .type = 0x40000001, .metrics = 1
};
static const struct model_core gracemont = {
	.ngeneral = 6, .fixed = 0x7, .offcore = { 0x01b7, 0x02b7 },
	.offcore_bits = 0x8000c03fffffffffULL, .type = 0x20000001
};
static const struct model_core darkmont = {
	.ngeneral = 8, .fixed = 0x77, .offcore = { 0x01b7, 0x02b7 },
	.offcore_bits = 0x807fffffffffffffULL, .type = 0x20000004
};
static const struct model_core amd4 = { .ngeneral = 4 };
static const struct model_core amd6 = { .ngeneral = 6 };
static const struct model_core bulldozer = {
	.ngeneral = 6, .limits = amd15h_limits
};

static const struct model_chip chips[] = {
	{ "p5", FAM_P5, 0x543, 0, 40, 0x03ff03ff, { &p5 }, 0 },
	{ "p6", FAM_P6, 0x683, 0, 40, SEL_P6, { &p6 }, 0 },
	{ "p4", FAM_P4, 0xf41, 0, 40, 0xc7fff000, { &p4 }, 0 },
	{ "p4ht", FAM_P4, 0xf41, 0, 40, 0xcffff000, { &p4 }, CHIP_HT },
	{ "core", FAM_INTEL, 0x6e8, 1, 40, SEL_P6, { &yonah }, 0 },
	{ "core2", FAM_INTEL, 0x6fb, 2, 40, SEL_P6, { &merom }, 0 },
	{ "haswellht", FAM_INTEL, 0x306c3, 3, 48, SEL_TSX, { &haswell },
	    CHIP_FULLWIDTH | CHIP_LEAKY },
	{ "skylake", FAM_INTEL, 0x506e3, 4, 48, SEL_TSX, { &skylake },
	    CHIP_FULLWIDTH },
	{ "sapphirerapids", FAM_INTEL, 0x806f8, 5, 48, SEL_V5, { &goldencove },
	    CHIP_FULLWIDTH },
	{ "alderlake", FAM_INTEL, 0x90672, 5, 48, SEL_V5,
	    { &goldencove, &gracemont }, CHIP_FULLWIDTH },
	{ "clearwaterforest", FAM_INTEL, 0xd06d1, 6, 48, SEL_V6, { &darkmont },
	    CHIP_FULLWIDTH },
	{ "k7", FAM_AMD, 0x681, 1, 48, SEL_P6, { &amd4 }, 0 },
	{ "k8", FAM_AMD, 0x20f32, 1, 48, SEL_P6, { &amd4 }, CHIP_NORTHBRIDGE },
	{ "amd10h", FAM_AMD, 0x100f42, 1, 48, SEL_10H, { &amd4 },
	    CHIP_NORTHBRIDGE },
	{ "amd15h", FAM_AMD, 0x600f20, 1, 48, SEL_10H, { &bulldozer }, 0 },
	{ "amdzen3", FAM_AMD, 0xa00f11, 1, 48, SEL_10H, { &amd6 }, CHIP_MERGE },
	{ "amdzen4", FAM_AMD, 0xa10f11, 2, 48, SEL_10H, { &amd6 }, CHIP_MERGE },
	{ "amdzen5", FAM_AMD, 0xb00f21, 2, 48, SEL_10H, { &amd6 }, CHIP_MERGE },
};

const char *
model_personality(unsigned int n)
{
	return n < NITEMS(chips) ? chips[n].name : NULL;
}

int
model_init(struct model *m, const char *name, unsigned int ncpus)
{
	unsigned int i;

	memset(m, 0, sizeof(*m));
	for (i = 0; i < NITEMS(chips); i++)
		if (strcmp(chips[i].name, name) == 0)
			m->chip = &chips[i];
	if (m->chip == NULL || ncpus == 0 || ncpus > MODEL_MAXCPU)
		return -1;
	m->ncpus = ncpus;
	m->tick = 1;
	for (i = 0; i < ncpus; i++)
		model_reset(m, i);
	return 0;
}

const struct model_core *
model_core(const struct model *m, unsigned int cpu)
{
	return m->chip->core[m->chip->core[1] != NULL && cpu % 2 == 1];
}

struct model_bank *
model_bank(struct model *m, unsigned int cpu)
{
	return &m->bank[m->chip->flags & CHIP_HT ? cpu & ~1U : cpu];
}

void
model_reset(struct model *m, unsigned int cpu)
{
	const struct model_core *core = model_core(m, cpu);
	struct model_bank *b = model_bank(m, cpu);

	memset(b, 0, sizeof(*b));
	/* So that software written for version 1 goes on working. */
	if (m->chip->family == FAM_INTEL && m->chip->version >= 2)
		b->global = ONES(core->ngeneral);
	b->caps = ONE(13) | (core->metrics ? ONE(15) : 0);
	b->misc = ONE(7);
}

void
model_power(struct model *m, unsigned int cpu, int on)
{
	uint32_t core = 1U << cpu;

	if (m->chip->flags & CHIP_HT)
		core |= 1U << (cpu ^ 1);
	model_flow(m);
	if (on) {
		m->offline &= ~(1U << cpu);
		return;
	}
	m->offline |= 1U << cpu;
	if ((m->offline & core) == core)
		model_reset(m, cpu);
}

static void
set(uint32_t r[4], uint32_t eax, uint32_t ebx, uint32_t ecx, uint32_t edx)
{
	r[0] = eax;
	r[1] = ebx;
	r[2] = ecx;
	r[3] = edx;
}

static void
arch_leaf(const struct model_chip *chip, uint32_t r[4])
{
	/* A hybrid CPU reports what its core types have in common. */
	const struct model_core *core = chip->core[chip->core[1] != NULL];
	uint32_t nfixed = 0;

	while (core->fixed & 1U << nfixed)
		nfixed++;
	set(r, chip->version | core->ngeneral << 8 | chip->width << 16 |
	    (chip->version >= 5 ? 8U : 7U) << 24, 0, 0, 0);
	if (chip->version >= 2)
		r[3] = nfixed | chip->width << 5;
	if (chip->version >= 5) {
		r[2] = core->fixed;
		r[3] |= 1U << 15;
	}
}

static void
intel_cpuid(const struct model *m, unsigned int cpu, uint32_t leaf,
    uint32_t subleaf, uint32_t r[4])
{
	const struct model_chip *chip = m->chip;
	const struct model_core *core = model_core(m, cpu);

	if (leaf == 1 && chip->flags & CHIP_FULLWIDTH)
		r[2] |= 1U << 15;
	if (leaf == 7 && subleaf == 0 && chip->core[1] != NULL)
		r[3] |= 1U << 15;
	if (leaf == 0xa)
		arch_leaf(chip, r);
	if (leaf == 0x1a && (chip->core[1] != NULL || chip->version >= 6))
		set(r, core->type, 0, 0, 0);
	if (chip->version < 6)
		return;
	if (leaf == 7 && subleaf == 0 && r[0] == 0)
		r[0] = 1;
	if (leaf == 7 && subleaf == 1)
		r[0] |= 1U << 8;
	if (leaf == 0x23 && subleaf == 0)
		set(r, 0x3, 0x3, 0, 0);
	if (leaf == 0x23 && subleaf == 1)
		set(r, (uint32_t)ONES(core->ngeneral), core->fixed, 0, 0);
}

static uint32_t
last_leaf(const struct model_chip *chip)
{
	static const uint8_t by_version[] = {
		2, 0xa, 0xa, 0xd, 0x16, 0x20, 0x23
	};

	return chip->family == FAM_P5 ? 1 : by_version[chip->version];
}

/* Who the CPU is and whom it shares with, where no real CPU has said. */
static void
identity(const struct model_chip *chip, unsigned int cpu, uint32_t leaf,
    uint32_t subleaf, uint32_t r[4])
{
	uint32_t smt = (chip->flags & (CHIP_HT | CHIP_LEAKY)) != 0;
	uint32_t pair = smt || chip->flags & CHIP_NORTHBRIDGE;
	int amd = chip->family == FAM_AMD;

	if (leaf == 0 && amd)
		set(r, 1, 0x68747541, 0x444d4163, 0x69746e65);
	else if (leaf == 0)
		set(r, last_leaf(chip), 0x756e6547, 0x6c65746e, 0x49656e69);
	else if (leaf == 1)
		/* It has a time stamp counter, MSRs and MMX. */
		set(r, chip->signature, cpu << 24 | (1 + pair) << 16, 0,
		    pair << 28 | 0x00800030);
	else if (leaf == 0xb && !amd && chip->version >= 3 && subleaf < 2)
		set(r, smt, 1 + smt, (subleaf + 1) << 8 | subleaf, cpu);
	else if (leaf == 0x80000000 && amd)
		r[0] = chip->version == 2 ? 0x80000022 : 0x80000008;
	else if (leaf == 0x80000008 && amd)
		r[2] = pair;
}

void
model_cpuid(const struct model *m, unsigned int cpu, uint32_t leaf,
    uint32_t subleaf, uint32_t r[4])
{
	const struct model_chip *chip = m->chip;
	unsigned int ngeneral = model_core(m, cpu)->ngeneral;
	int amd = chip->family == FAM_AMD;

	if ((r[0] | r[1] | r[2] | r[3]) == 0)
		identity(chip, cpu, leaf, subleaf, r);
	if (m->hypervisor == HV_HIDE)
		return;
	if (chip->family == FAM_INTEL)
		intel_cpuid(m, cpu, leaf, subleaf, r);
	if (amd && leaf == 0x80000001 && ngeneral == 6)
		r[2] |= 1U << 23;
	if (amd && leaf == 0x80000022 && chip->version == 2)
		set(r, 1, ngeneral, 0, 0);
}
