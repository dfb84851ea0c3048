/* SPDX-License-Identifier: ISC */

/* AMD from the K7 to Zen, and Hygon. */

#include "pctr_family.h"

#define K7_SEL0		0xc0010000U
#define K7_CTR0		0xc0010004U
#define CORE_SEL0	0xc0010200U	/* selector and counter alternate */
#define CORE_CTR0	0xc0010201U
#define  SEL_HIGHCODE	0xf00000000ULL
#define  SEL_MERGE	0xf004000ffULL
#define V2_GLOBAL	0xc0000301U
#define V2_ACK		0xc0000302U
#define AMD_NODE_ID	0xc001100cU

#define EXT1_NODE_ID	0x00080000U
#define EXT1_PERFCORE	0x00800000U

#define CODE_FLOPS	0x003
#define CODE_MERGE	0xfff
#define IS_NORTHBRIDGE(code) (((code) & 0xe0) == 0xe0)

/* The northbridge's number; a package has one, but for Magny-Cours. */
static uint32_t
amd_node(const struct pctr_bus *bus, uint32_t maxext, uint32_t features)
{
	uint64_t value;
	uint32_t bits = 0, size;

	if ((features & EXT1_NODE_ID) &&
	    bus->pb_rdmsr(AMD_NODE_ID, &value) == 0)
		return value & 0x7;
	if (maxext >= 0x80000008) {
		size = bus->pb_cpuid(0x80000008, 0).ecx;
		if ((bits = size >> 12 & 0xf) == 0)
			while ((size & 0xff) >> bits != 0)
				bits++;
	}
	return bus->pb_cpuid(1, 0).ebx >> 24 >> bits;
}

static struct pctr_bank
amd_bank(const struct pctr_pmu *pp)
{
	if (pp->pp_version < 2 && pp->pp_ngeneral <= 4)
		return (struct pctr_bank){ K7_CTR0, K7_SEL0, 1, 4 };
	return (struct pctr_bank){ CORE_CTR0, CORE_SEL0, 2, pp->pp_ngeneral };
}

static int
amd_probe(const struct pctr_bus *bus, struct pctr_ident *id)
{
	struct pctr_pmu *pp = &id->id_pmu;
	struct pctr_cpuid r;
	uint32_t features = 0, maxext;

	if ((id->id_vendor != PCTR_VENDOR_AMD &&
	    id->id_vendor != PCTR_VENDOR_HYGON) || pctr_cpu_family(pp) < 6)
		return ENODEV;
	if ((maxext = bus->pb_cpuid(0x80000000, 0).eax) >= 0x80000001)
		features = bus->pb_cpuid(0x80000001, 0).ecx;
	pp->pp_version = 1;
	pp->pp_ngeneral = features & EXT1_PERFCORE ? 6 : 4;
	if ((features & EXT1_PERFCORE) && maxext >= 0x80000022 &&
	    ((r = bus->pb_cpuid(0x80000022, 0)).eax & 1)) {
		pp->pp_version = 2;
		pp->pp_ngeneral = r.ebx & 0xf;
	}
	pp->pp_counters = (1U << pp->pp_ngeneral) - 1;
	pp->pp_width = 48;
	id->id_counter = amd_bank(pp).bk_counter;
	id->id_domain = amd_node(bus, maxext, features);
	return pp->pp_counters != 0 ? 0 : ENODEV;
}

/* Family 15h wires each unit to some of the counters. */
static uint32_t
amd15h_counters(uint32_t code, uint32_t umask)
{
	int several = (umask & (umask - 1)) != 0;

	switch (code) {
	case 0x000:
		return (umask & 0x0f) && (umask & 0xf0) ? 0x08 : 0x38;
	case 0x004:
		return several ? 0x08 : 0x38;
	case 0x003: case 0x00b: case 0x00d: case 0x02d:
		return 0x08;
	case 0x02e:
		return 0x09;
	case 0x031:
		return several ? 0 : 0x07;
	case 0x023: case 0x043: case 0x045: case 0x046: case 0x054: case 0x055:
		return 0x07;
	case 0x08f: case 0x187: case 0x188:
		return 0x01;
	case 0x1c0:
		return 0x38;
	case 0x0db: case 0x0dc: case 0x0dd: case 0x0de: case 0x0df:
	case 0x1d6: case 0x1d8:
		return 0x3f;
	default:
		break;
	}
	switch (code >> 4 & 0xf) {
	case 0x0: case 0x1:
		return 0x38;
	case 0x2: case 0x3: case 0x4: case 0x5: case 0xc:
		return 0x3f;
	case 0x6: case 0x7: case 0x8: case 0x9: case 0xd:
		return 0x07;
	default:
		return 0;
	}
}

static int
amd_program(const struct pctr_pmu *pp, const struct pctr_sel *ps,
    uint32_t thread, struct pctr_prog *pg)
{
	struct pctr_bank bank = amd_bank(pp);
	uint64_t word = ps->ps_word | PCTR_EN;
	uint32_t code = PCTR_EVENT(word) | (word >> 24 & 0xf00);
	uint32_t family = pctr_cpu_family(pp), n = ps->ps_counter;
	uint32_t selector = bank.bk_selector + n * bank.bk_step;
	uint64_t enable = PCTR_BIT(n);

	(void)thread;
	if (!pctr_selector_ok(word, family >= 0x10 ? SEL_HIGHCODE : 0) ||
	    code == CODE_MERGE)
		return EINVAL;
	if (family == 0x15 &&
	    (amd15h_counters(code, PCTR_UMASK(word)) >> n & 1) == 0)
		return EINVAL;
	/* From 15h on the northbridge has counters of its own. */
	if (IS_NORTHBRIDGE(code) && family == 0x16)
		return EINVAL;
	pg->pg_once = IS_NORTHBRIDGE(code) && family >= 0xf && family < 0x15;
	pg->pg_word = word;
	pg->pg_counter = bank.bk_counter + n * bank.bk_step;
	pg->pg_rdpmc = n;

	/* One counter takes 15 events a cycle; Zen retires up to 64 FLOPs. */
	if (family >= 0x17 && code == CODE_FLOPS) {
		if (n % 2 != 0 || (pp->pp_counters >> n & 0x2) == 0)
			return EINVAL;
		pctr_field(pg, selector + bank.bk_step, PCTR_ALL, SEL_MERGE)->
		    fd_busy = PCTR_EN;
		pg->pg_upper = pg->pg_counter + bank.bk_step;
		enable |= enable << 1;
	}
	if (pp->pp_version >= 2) {
		pctr_field(pg, V2_GLOBAL, enable, enable);
		pg->pg_ackmsr = V2_ACK;
		pg->pg_ack = enable;
	}
	pctr_field(pg, selector, PCTR_ALL, word)->fd_busy = PCTR_EN;
	return 0;
}

const struct pctr_family pctr_amd = {
	.pf_probe = amd_probe,
	.pf_program = amd_program,
	.pf_bank = amd_bank,
	.pf_cycles = 0x76,
};
