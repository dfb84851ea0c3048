/* SPDX-License-Identifier: ISC */

/*
 * Requests from user space.  Each is judged whole before anything changes.
 * Under the lock no user memory is touched and none is allocated: a caller can
 * make either last, and would hold up the poll and CPU hotplug.
 */

#include "pctrvar.h"

/* How stale the totals may be for a reader without privilege. */
#define SNAPSHOT_NS	100000000U

#define MAY_PROGRAM	(PCTR_WRITABLE | PCTR_PRIVILEGED)

static struct pctr_softc *const sc = &pctr_sc;

static uint32_t
count_slots(void)
{
	uint64_t rest;
	uint32_t n = 0;

	for (rest = sc->sc_standing; rest != 0; rest &= rest - 1)
		n++;
	return n;
}

/* Whether a setting conflicts with one of the first n of a slot. */
static int
sel_conflicts(const struct pctr_sel *ps, const struct pctr_slot *pt, uint32_t n)
{
	const struct pctr_pmu *pp = &sc->sc_info.pi_pmu[ps->ps_type];

	while (n-- > 0)
		if (pt->pt_sel[n].ps_type == ps->ps_type &&
		    pctr_sel_conflict(pp, ps, &pt->pt_sel[n]))
			return 1;
	return 0;
}

static int
slots_conflict(const struct pctr_slot *a, const struct pctr_slot *b)
{
	uint32_t i;

	for (i = 0; i < a->pt_nsel; i++)
		if (sel_conflicts(&a->pt_sel[i], b, b->pt_nsel))
			return 1;
	return a->pt_number == b->pt_number;
}

static int
slot_taken(const struct pctr_slot *pt, uint64_t among)
{
	uint32_t n;

	for (n = 0; n < PCTR_MAXSLOT; n++)
		if ((among >> n & 1) && slots_conflict(pt, &sc->sc_slot[n]))
			return 1;
	return 0;
}

/* Each core type that a slot names needs exactly one counter for the total. */
static int
slot_valid(struct pctr_slot *pt)
{
	static const struct pctr_sel unused;
	struct pctr_sel *ps;
	uint32_t fed = 0, i, named = 0;

	if (pt->pt_number >= PCTR_MAXSLOT || pt->pt_nsel == 0 ||
	    pt->pt_nsel > PCTR_MAXSEL || pt->pt_label[PCTR_LABELSIZE - 1] != 0)
		return 0;
	pt->pt_number = pctr_os_index(pt->pt_number, PCTR_MAXSLOT);
	for (i = pt->pt_nsel; i < PCTR_MAXSEL; i++)
		if (memcmp(&pt->pt_sel[i], &unused, sizeof(unused)) != 0)
			return 0;
	for (i = 0; i < pt->pt_nsel; i++) {
		ps = &pt->pt_sel[i];
		if (ps->ps_type >= sc->sc_info.pi_ntypes ||
		    ps->ps_counter >= PCTR_MAXCTR)
			return 0;
		ps->ps_type = pctr_os_index(ps->ps_type, PCTR_MAXTYPE);
		ps->ps_counter = pctr_os_index(ps->ps_counter, PCTR_MAXCTR);
		if (pctr_sel_check(&sc->sc_info.pi_pmu[ps->ps_type], ps) != 0 ||
		    sel_conflicts(ps, pt, i))
			return 0;
		named |= 1U << ps->ps_type;
		if (ps->ps_flags & PCTR_SEL_AUX)
			continue;
		if (fed >> ps->ps_type & 1)
			return 0;
		fed |= 1U << ps->ps_type;
	}
	return fed == named;
}

/* A bitmap must name some CPU, and none that cannot exist. */
static int
cpus_valid(const uint8_t *cpus, uint32_t size)
{
	uint32_t n = 8 * size;

	while (n-- > 0)
		if (cpus[n / 8] >> n % 8 & 1)
			return n < sc->sc_info.pi_ncpus;
	return 0;
}

static int
select_slots(struct pctr_slot *slots, struct pctr_select *pe,
    const uint8_t *cpus)
{
	uint64_t staying = sc->sc_standing;
	uint32_t i, j;

	if (sc->sc_info.pi_ntypes == 0) {
		pe->pe_refusal = PCTR_WHY_NOPMU;
		return ENODEV;
	}
	if (cpus != NULL && !cpus_valid(cpus, pe->pe_cpusize))
		return EINVAL;
	for (i = 0; i < pe->pe_nslots; i++) {
		if (!slot_valid(&slots[i]))
			return EINVAL;
		for (j = 0; j < i; j++)
			if (slots_conflict(&slots[i], &slots[j]))
				return EINVAL;
		if (pe->pe_flags & PCTR_REPLACE)
			staying &= ~PCTR_BIT(slots[i].pt_number);
	}
	for (i = 0; i < pe->pe_nslots; i++)
		if (slot_taken(&slots[i], staying)) {
			pe->pe_refusal = PCTR_WHY_TAKEN;
			return EBUSY;
		}
	return pctr_start(slots, pe, cpus);
}

static int
ioctl_select(struct pctr_select *pe)
{
	struct pctr_slot *slots;
	uint8_t *cpus = NULL;
	size_t size = pe->pe_nslots * sizeof(*slots);
	int error;

	if (pe->pe_nslots == 0 || pe->pe_nslots > PCTR_MAXSLOT ||
	    pe->pe_cpusize > PCTR_MAXCPU / 8 ||
	    (pe->pe_flags & ~PCTR_REPLACE) || pe->pe_pad != 0)
		return EINVAL;
	if ((slots = pctr_os_alloc(size + PCTR_MAXCPU / 8)) == NULL)
		return ENOMEM;
	error = pctr_os_copyin(pe->pe_slots, slots, size);
	if (error == 0 && pe->pe_cpus != 0) {
		cpus = (uint8_t *)slots + size;
		error = pctr_os_copyin(pe->pe_cpus, cpus, pe->pe_cpusize);
	}
	if (error == 0) {
		pctr_os_lock();
		error = select_slots(slots, pe, cpus);
		pctr_os_unlock();
	}
	pctr_os_free(slots);
	return error;
}

/* Without privilege nobody can interrupt the CPUs, or watch them, at will. */
static uint64_t
refresh(int rights)
{
	if (sc->sc_standing == 0)
		return pctr_os_tsc();
	if ((rights & PCTR_PRIVILEGED) ||
	    pctr_os_nanotime() - sc->sc_folded >= SNAPSHOT_NS)
		pctr_fold();
	return sc->sc_tsc;
}

/* Lay out the standing slots, if they are asked for, and their counts. */
static void
gather(struct pctr_slot *slots, struct pctr_count *counts, uint32_t nslots)
{
	const struct pctr_cpu *cp, *end = sc->sc_cpu + sc->sc_info.pi_ncpus;
	struct pctr_count *pc;
	uint64_t bit = 1;
	uint32_t counted = pctr_proven() ? PCTR_COUNTED : 0, i, n;

	for (i = n = 0; i < nslots; n++, bit <<= 1) {
		if ((sc->sc_standing & bit) == 0)
			continue;
		if (slots != NULL)
			slots[i] = sc->sc_slot[n];
		pc = &counts[i++];
		for (cp = sc->sc_cpu; cp < end; cp++, pc += nslots) {
			pc->pc_value = cp->cp_total[n];
			pc->pc_pad = 0;
			pc->pc_flags =
			    (cp->cp_selected & bit ? PCTR_SELECTED : 0) |
			    (cp->cp_counted & bit ? counted : 0) |
			    (cp->cp_disturbed & bit ? PCTR_DISTURBED : 0);
		}
	}
}

/*
 * Read by way of a buffer: the counts, then the slots if they are asked for.
 * EAGAIN: it is too small, and the size is now the one needed.
 */
static int
read_into(void *buffer, size_t *size, struct pctr_read *pr, int rights)
{
	struct pctr_count *counts = buffer;
	uint32_t ncpus = sc->sc_info.pi_ncpus, nslots;
	size_t ncounts, slotsize;
	int error = 0;

	pctr_os_lock();
	nslots = count_slots();
	ncounts = (size_t)nslots * ncpus;
	slotsize = pr->pr_slots != 0 ? nslots * sizeof(struct pctr_slot) : 0;
	if (nslots != 0 && (pr->pr_nslots < nslots || pr->pr_ncpus < ncpus))
		error = ERANGE;
	else if (ncounts * sizeof(*counts) + slotsize > *size) {
		*size = ncounts * sizeof(*counts) + slotsize;
		pctr_os_unlock();
		return EAGAIN;
	} else {
		pr->pr_tsc = refresh(rights);
		gather(slotsize != 0 ? (void *)&counts[ncounts] : NULL, counts,
		    nslots);
	}
	pctr_os_unlock();

	pr->pr_nslots = nslots;
	pr->pr_ncpus = ncpus;
	if (error != 0 || nslots == 0)
		return error;
	error = pctr_os_copyout(counts, pr->pr_counts,
	    ncounts * sizeof(*counts));
	if (error == 0 && slotsize != 0)
		error = pctr_os_copyout(&counts[ncounts], pr->pr_slots,
		    slotsize);
	return error;
}

/* The size only grows, and has a limit, so the loop ends. */
static int
ioctl_read(struct pctr_read *pr, int rights)
{
	struct pctr_count few[32];	/* saves allocating */
	size_t size = sizeof(few);
	void *buffer;
	int error = read_into(few, &size, pr, rights);

	while (error == EAGAIN) {
		if ((buffer = pctr_os_alloc(size)) == NULL)
			return ENOMEM;
		error = read_into(buffer, &size, pr, rights);
		pctr_os_free(buffer);
	}
	return error;
}

static int
ioctl_slots(void (*action)(uint64_t), uint64_t slots)
{
	if (slots == PCTR_ALL)
		slots = sc->sc_standing;
	if (slots & ~sc->sc_standing)
		return ENOENT;
	action(slots);
	return 0;
}

static void
openbsd_read(struct pctrst *st, int rights)
{
	const struct pctr_sel *ps;
	uint32_t cpu, n;

	st->pctr_tsc = refresh(rights);
	for (n = 0; n < PCTR_NUM; n++) {
		if ((sc->sc_standing >> n & 1) == 0)
			continue;
		ps = sc->sc_slot[n].pt_sel;
		st->pctr_fn[n] = (uint32_t)pctr_sel_word(
		    &sc->sc_info.pi_pmu[ps->ps_type], ps);
		for (cpu = 0; cpu < sc->sc_info.pi_ncpus; cpu++)
			st->pctr_hwc[n] += sc->sc_cpu[cpu].cp_total[n];
	}
}

/* The errors come in OpenBSD's order. */
static int
openbsd_set(uint32_t n, uint32_t word, int rights)
{
	const struct pctr_pmu *pp = sc->sc_info.pi_pmu;
	struct pctr_slot slot = { .pt_number = n };
	struct pctr_select pe = { .pe_nslots = 1, .pe_flags = PCTR_REPLACE };
	uint32_t allowed = PCTR_SELECTOR, enable = PCTR_EN, modes = PCTR_MODES;

	if (sc->sc_info.pi_ntypes == 0 || pp->pp_family == PCTR_FAM_P4)
		return ENODEV;
	if (n >= pp->pp_ngeneral)
		return EINVAL;
	if (rights != MAY_PROGRAM)
		return EPERM;
	if (pp->pp_family == PCTR_FAM_P5) {
		allowed = 2 * P5CTR_C - 1;
		enable = modes = P5CTR_K | P5CTR_U;
	} else if (pp->pp_family == PCTR_FAM_P6 && n == 1)
		enable = modes;
	if (word & ~allowed)
		return EINVAL;
	/* A word that would count nothing stops the counter. */
	if ((word & enable) == 0 || (word & modes) == 0) {
		pctr_stop(sc->sc_standing & PCTR_BIT(n));
		return 0;
	}

	for (; slot.pt_nsel < sc->sc_info.pi_ntypes; slot.pt_nsel++)
		slot.pt_sel[slot.pt_nsel] = (struct pctr_sel){
			.ps_word = word,
			.ps_counter = (uint16_t)n,
			.ps_type = (uint8_t)slot.pt_nsel,
		};
	return select_slots(&slot, &pe, NULL);
}

/* The requests that carry no pointer, and so can run under the lock. */
static int
ioctl_plain(unsigned long cmd, void *data, int rights)
{
	switch (cmd) {
	case PCIOCINFO:
		sc->sc_info.pi_nslots = count_slots();
		memcpy(data, &sc->sc_info, sizeof(sc->sc_info));
		return 0;
	case PCIOCZERO:
	case PCIOCSTOP:
		if (rights != MAY_PROGRAM)
			return EPERM;
		return ioctl_slots(cmd == PCIOCZERO ? pctr_zero : pctr_stop,
		    *(uint64_t *)data);
	case PCIOCRD:
		memset(data, 0, sizeof(struct pctrst));
		openbsd_read(data, rights);
		return 0;
	case PCIOCS0:
	case PCIOCS1:
	case PCIOCS2:
	case PCIOCS3:
		return openbsd_set(cmd & 3, *(unsigned int *)data, rights);
	default:
		return ENOTTY;
	}
}

int
pctr_ioctl(unsigned long cmd, void *data, int rights)
{
	struct pctr_select *pe = data;
	int error;

	if (cmd == PCIOCREAD)
		return ioctl_read(data, rights);
	if (cmd == PCIOCSELECT) {
		pe->pe_refusal = pe->pe_counter = 0;
		return rights == MAY_PROGRAM ? ioctl_select(pe) : EPERM;
	}
	pctr_os_lock();
	error = ioctl_plain(cmd, data, rights);
	pctr_os_unlock();
	return error;
}
