/* SPDX-License-Identifier: ISC */

/* What all families have in common. */

#include "pctr_family.h"

#define CPUID1_HTT	0x10000000U

/* Probed last to first: leaf 0xa outranks the family number. */
static const struct pctr_family *const families[] = {
	[PCTR_FAM_P5] = &pctr_p5,
	[PCTR_FAM_P6] = &pctr_p6,
	[PCTR_FAM_P4] = &pctr_p4,
	[PCTR_FAM_INTEL] = &pctr_intel,
	[PCTR_FAM_AMD] = &pctr_amd,
};

const struct pctr_family *
pctr_family(const struct pctr_pmu *pp)
{
	if (pp->pp_family >= PCTR_NITEMS(families))
		return NULL;
	return families[pp->pp_family];
}

uint32_t
pctr_cpu_family(const struct pctr_pmu *pp)
{
	uint32_t base = pp->pp_signature >> 8 & 0xf;

	return base == 0xf ? base + (pp->pp_signature >> 20 & 0xff) : base;
}

uint32_t
pctr_cpu_model(const struct pctr_pmu *pp)
{
	return (pp->pp_signature >> 4 & 0xf) | (pp->pp_signature >> 12 & 0xf0);
}

/*
 * Ask the CPU and not the kernel, whose answer changes as siblings come and
 * go.
 */
static void
intel_topology(const struct pctr_bus *bus, struct pctr_ident *id)
{
	struct pctr_cpuid r = bus->pb_cpuid(1, 0);
	uint32_t apic = r.ebx >> 24, shift = 1, threads = 1;

	if (r.edx & CPUID1_HTT)
		threads = r.ebx >> 16 & 0xff;
	if (id->id_maxleaf >= 4)
		threads /= (bus->pb_cpuid(4, 0).eax >> 26) + 1;
	if (id->id_maxleaf >= 0xb && (r = bus->pb_cpuid(0xb, 0)).ebx != 0) {
		threads = r.ebx & 0xffff;
		shift = r.eax & 0x1f;
		apic = r.edx;
	}
	id->id_domain = apic;
	if (threads > 1) {
		id->id_pmu.pp_features |= PCTR_FEAT_SMT;
		id->id_domain = apic >> shift << shift;
		id->id_thread = apic & 1;
	}
}

/* Describe the current CPU, changing nothing.  ENODEV: it has no PMU. */
int
pctr_identify(const struct pctr_bus *bus, struct pctr_ident *id)
{
	struct pctr_cpuid r = bus->pb_cpuid(0, 0);
	uint64_t value;
	uint32_t fam;

	memset(id, 0, sizeof(*id));
	id->id_maxleaf = r.eax;
	id->id_vendor = r.ebx;
	id->id_pmu.pp_signature = bus->pb_cpuid(1, 0).eax;
	if (id->id_vendor == PCTR_VENDOR_INTEL)
		intel_topology(bus, id);
	for (fam = PCTR_FAM_AMD; fam != PCTR_FAM_NONE; fam--) {
		if (families[fam]->pf_probe(bus, id) != 0)
			continue;
		id->id_pmu.pp_family = fam;
		/* A hypervisor may show the model and withhold its counters. */
		return bus->pb_rdmsr(id->id_counter, &value) != 0 ? ENODEV : 0;
	}
	return ENODEV;
}

/* Append a field that this setting needs for itself alone. */
struct pctr_field *
pctr_field(struct pctr_prog *pg, uint32_t msr, uint64_t mask, uint64_t value)
{
	struct pctr_field *fd = &pg->pg_field[pg->pg_nfields++];

	fd->fd_msr = msr;
	fd->fd_mask = mask;
	fd->fd_value = value;
	return fd;
}

/* A selector must count in some mode, and keep to the whitelist. */
int
pctr_selector_ok(uint64_t word, uint64_t also)
{
	return (word & PCTR_MODES) != 0 &&
	    (word & ~(PCTR_SELECTOR | also)) == 0;
}

int
pctr_program(const struct pctr_pmu *pp, const struct pctr_sel *ps,
    uint32_t thread, struct pctr_prog *pg)
{
	const struct pctr_family *pf = pctr_family(pp);

	memset(pg, 0, sizeof(*pg));
	if (pf == NULL)
		return ENODEV;
	if (ps->ps_counter >= PCTR_MAXCTR ||
	    (pp->pp_counters & PCTR_BIT(ps->ps_counter)) == 0)
		return EINVAL;
	if (ps->ps_flags & ~(pf == &pctr_p4 ? PCTR_SEL_AUX : 0))
		return EINVAL;
	if (pf != &pctr_p4 && pf != &pctr_intel &&
	    (ps->ps_extrareg != 0 || ps->ps_extra != 0))
		return EINVAL;
	pg->pg_width = pp->pp_width;
	return pf->pf_program(pp, ps, thread, pg);
}

int
pctr_sel_check(const struct pctr_pmu *pp, const struct pctr_sel *ps)
{
	struct pctr_prog pg;

	return pctr_program(pp, ps, 0, &pg);
}

uint64_t
pctr_sel_word(const struct pctr_pmu *pp, const struct pctr_sel *ps)
{
	struct pctr_prog pg;

	return pctr_program(pp, ps, 0, &pg) == 0 ? pg.pg_word : 0;
}

static int
fields_conflict(const struct pctr_field *a, const struct pctr_field *b)
{
	uint64_t both = a->fd_mask & b->fd_mask;

	if (a->fd_msr != b->fd_msr || both == 0)
		return 0;
	return (a->fd_flags & b->fd_flags & PCTR_FD_SHARED) == 0 ||
	    ((a->fd_value ^ b->fd_value) & both) != 0;
}

/*
 * A family moves a setting to other registers on the second thread only where
 * the threads get in each other's way, so compare across threads as well.
 */
int
pctr_sel_conflict(const struct pctr_pmu *pp, const struct pctr_sel *a,
    const struct pctr_sel *b)
{
	struct pctr_prog pa, pb;
	uint32_t i, j, pair, npairs;

	if (a->ps_counter == b->ps_counter)
		return 1;
	npairs = pp->pp_features & PCTR_FEAT_SMT ? 4 : 1;
	for (pair = 0; pair < npairs; pair++) {
		if (pctr_program(pp, a, pair & 1, &pa) != 0 ||
		    pctr_program(pp, b, pair >> 1, &pb) != 0)
			return 1;
		for (i = 0; i < pa.pg_nfields; i++)
			for (j = 0; j < pb.pg_nfields; j++)
				if (fields_conflict(&pa.pg_field[i],
				    &pb.pg_field[j]))
					return 1;
	}
	return 0;
}
