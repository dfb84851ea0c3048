/* SPDX-License-Identifier: ISC */

/* The standing slots, and what keeps them standing on every CPU. */

#include "pctrvar.h"

#define MSEC		1000000ULL	/* in nanoseconds */
#define STEPPING	0xfU

struct pctr_softc pctr_sc;

static struct pctr_softc *const sc = &pctr_sc;

#define FOREACH_CPU(cp)							\
	for ((cp) = sc->sc_cpu;						\
	    (cp) < sc->sc_cpu + sc->sc_info.pi_ncpus; (cp)++)

static int
run(struct pctr_cpu *cp, void (*fn)(void *), struct pctr_job *jb)
{
	jb->jb_cpu = cp;
	pctr_os_run((uint32_t)(cp - sc->sc_cpu), fn, jb);
	return jb->jb_error;
}

/*
 * Send a job to the CPUs that the changed slots select, until it fails.  They
 * go one at a time, since some registers belong to a core or a node.
 */
static int
sync_cpus(uint64_t changed, struct pctr_job *jb)
{
	struct pctr_cpu *cp;

	FOREACH_CPU(cp)
		if (cp->cp_online && (cp->cp_selected & changed) &&
		    run(cp, pctr_job_sync, jb) != 0)
			break;
	return jb->jb_error;
}

static void
settle(uint64_t changed, uint64_t wanted)
{
	struct pctr_job jb = { .jb_wanted = wanted };

	sync_cpus(changed, &jb);
}

static void
schedule_poll(void)
{
	pctr_os_schedule(sc->sc_standing != 0 ? sc->sc_period : 0);
}

/* Bring every total up to date, with one interrupt for each CPU at most. */
void
pctr_fold(void)
{
	struct pctr_cpu *cp;
	uint64_t now;

	pctr_os_fold();
	sc->sc_tsc = pctr_os_tsc();
	now = pctr_os_nanotime();
	/* After so long a counter may have gone all the way round. */
	if (now - sc->sc_folded > sc->sc_wrap)
		FOREACH_CPU(cp)
			cp->cp_disturbed |= cp->cp_counted & sc->sc_standing;
	sc->sc_folded = now;
}

/* Begin the slots' totals afresh. */
static void
renew(uint64_t slots)
{
	struct pctr_cpu *cp;
	uint32_t n;

	for (n = 0; n < PCTR_MAXSLOT; n++) {
		if ((slots >> n & 1) == 0)
			continue;
		sc->sc_slot[n].pt_epoch = ++sc->sc_epoch;
		FOREACH_CPU(cp)
			cp->cp_total[n] = 0;
	}
	FOREACH_CPU(cp)
		cp->cp_disturbed = (cp->cp_disturbed & ~slots) | cp->cp_failed;
}

void
pctr_zero(uint64_t slots)
{
	pctr_fold();
	renew(slots);
}

/* The reservation goes only after the last counter has stopped. */
void
pctr_stop(uint64_t slots)
{
	struct pctr_cpu *cp;

	if (slots == 0)
		return;
	sc->sc_standing &= ~slots;
	settle(slots, sc->sc_standing);
	FOREACH_CPU(cp)
		cp->cp_selected &= ~slots;
	if (sc->sc_standing == 0) {
		schedule_poll();
		pctr_os_release(&sc->sc_bank);
	}
}

/* Before the first slot: take the PMU from the system. */
static uint32_t
reserve(void)
{
	const struct pctr_pmu *pp, *widest = sc->sc_info.pi_pmu;
	uint32_t why;

	for (pp = widest; pp < sc->sc_info.pi_pmu + sc->sc_info.pi_ntypes; pp++)
		if (pp->pp_ngeneral > widest->pp_ngeneral)
			widest = pp;
	sc->sc_bank = pctr_family(widest)->pf_bank(widest);
	if ((why = pctr_os_reserve(&sc->sc_bank)) == 0) {
		sc->sc_folded = pctr_os_nanotime();
		sc->sc_tsc = pctr_os_tsc();
	}
	return why;
}

/* Whether a total of 0 means that no event came; see pctr_job_trial(). */
int
pctr_proven(void)
{
	const struct pctr_cpu *cp;

	FOREACH_CPU(cp)
		if (cp->cp_proven)
			return 1;
	return 0;
}

static int
trial(uint64_t slots)
{
	struct pctr_job jb = { 0 };
	struct pctr_cpu *cp;

	FOREACH_CPU(cp)
		if (cp->cp_online && cp->cp_type != PCTR_NOTYPE &&
		    (cp->cp_selected & slots))
			return run(cp, pctr_job_trial, &jb);
	return 0;
}

/* Trade the caller's slots for ours; doing it again trades them back. */
static void
exchange(struct pctr_slot *slots, uint32_t n)
{
	struct pctr_slot ours;

	while (n-- > 0) {
		ours = sc->sc_slot[slots[n].pt_number];
		sc->sc_slot[slots[n].pt_number] = slots[n];
		slots[n] = ours;
	}
}

static void
choose_cpus(uint64_t slots, const uint8_t *cpus)
{
	struct pctr_cpu *cp = sc->sc_cpu;
	uint32_t n;

	for (n = 0; n < sc->sc_info.pi_ncpus; n++, cp++) {
		cp->cp_wasselected = cp->cp_selected;
		cp->cp_wascounted = cp->cp_counted;
		cp->cp_selected &= ~slots;
		cp->cp_counted &= ~slots;
		if (cpus == NULL || (cpus[n / 8] >> n % 8 & 1))
			cp->cp_selected |= slots;
	}
}

/*
 * Stop what has started, and let replaced slots go on from their totals, which
 * lack what happened in between.
 */
static void
roll_back(struct pctr_slot *slots, uint32_t n, uint64_t fresh)
{
	struct pctr_job jb = { .jb_wanted = sc->sc_standing & ~fresh };
	struct pctr_cpu *cp;

	jb.jb_discard = fresh;
	sync_cpus(fresh, &jb);
	exchange(slots, n);
	FOREACH_CPU(cp) {
		cp->cp_selected = cp->cp_wasselected;
		cp->cp_counted = cp->cp_wascounted;
		cp->cp_disturbed |= cp->cp_counted & sc->sc_standing & fresh;
	}
	settle(fresh, sc->sc_standing);
	if (sc->sc_standing == 0)
		pctr_os_release(&sc->sc_bank);
}

/*
 * Start pe_nslots valid slots, in place of any with their numbers, on the CPUs
 * of a bitmap, or on all if it is NULL.  On failure the old slots stand.  The
 * array is used up.
 */
int
pctr_start(struct pctr_slot *slots, struct pctr_select *pe, const uint8_t *cpus)
{
	struct pctr_job jb = { 0 };
	uint64_t fresh = 0;
	uint32_t i;
	int error, first = sc->sc_standing == 0;

	if (first && (pe->pe_refusal = reserve()) != 0)
		return EBUSY;
	for (i = 0; i < pe->pe_nslots; i++)
		fresh |= PCTR_BIT(slots[i].pt_number);
	settle(fresh, sc->sc_standing & ~fresh);
	exchange(slots, pe->pe_nslots);
	choose_cpus(fresh, cpus);

	jb.jb_wanted = sc->sc_standing | fresh;
	jb.jb_required = fresh;
	if ((first && (error = trial(fresh)) != 0) ||
	    (error = sync_cpus(fresh, &jb)) != 0) {
		roll_back(slots, pe->pe_nslots, fresh);
		if (error == ENODEV)
			pe->pe_refusal = PCTR_WHY_NOPMU;
		else if (error == EBUSY) {
			pe->pe_refusal = PCTR_WHY_FIRMWARE;
			pe->pe_counter = jb.jb_counter;
		}
		return error;
	}
	sc->sc_standing |= fresh;
	for (i = 0; i < PCTR_MAXTYPE; i++)
		sc->sc_predate[i] &= ~fresh;
	renew(fresh);
	if (first)
		schedule_poll();
	return 0;
}

/*
 * Poll several times within the least time that a wrap can take.  That is 31
 * minutes on a Pentium, 19 seconds for other 40-bit counters (15 events a cycle
 * at 3.8 GHz) and 12 minutes for 48 bits (64 at 6.2 GHz).
 */
static void
fit_period(const struct pctr_pmu *pp)
{
	uint32_t period = 60000, width = pp->pp_width, wrap = 700000;

	if (pp->pp_counters >> pp->pp_ngeneral != 0 &&
	    pp->pp_fixedwidth < width)
		width = pp->pp_fixedwidth;
	if (width < 40) {
		period = 10;
		wrap = 75;
	} else if (width < 48 && pp->pp_family != PCTR_FAM_P5) {
		period = 5000;
		wrap = 19000;
	}
	if (sc->sc_period == 0 || period < sc->sc_period) {
		sc->sc_period = period;
		sc->sc_wrap = wrap * MSEC;
		schedule_poll();
	}
}

/* CPUs that differ only in stepping are of one type. */
static uint32_t
find_type(const struct pctr_pmu *pp)
{
	struct pctr_info *pi = &sc->sc_info;
	struct pctr_pmu like;
	uint32_t type;

	for (type = 0; type < pi->pi_ntypes; type++) {
		like = pi->pi_pmu[type];
		like.pp_ncpus = 0;
		like.pp_signature = (like.pp_signature & ~STEPPING) |
		    (pp->pp_signature & STEPPING);
		if (memcmp(&like, pp, sizeof(like)) == 0)
			return type;
	}
	if (type == PCTR_MAXTYPE)
		return PCTR_NOTYPE;
	pi->pi_pmu[pi->pi_ntypes++] = *pp;
	sc->sc_predate[type] = sc->sc_standing;
	fit_period(pp);
	return type;
}

/* A CPU is never refused: what it cannot count is marked as disturbed. */
void
pctr_cpu_up(uint32_t cpu)
{
	struct pctr_cpu *cp = &sc->sc_cpu[cpu];
	struct pctr_job jb = { 0 };

	pctr_os_lock();
	cp->cp_online = 1;
	cp->cp_type = PCTR_NOTYPE;
	if (run(cp, pctr_job_identify, &jb) == 0)
		cp->cp_type = find_type(&cp->cp_ident.id_pmu);
	if (cp->cp_type != PCTR_NOTYPE)
		sc->sc_info.pi_pmu[cp->cp_type].pp_ncpus++;
	jb.jb_wanted = sc->sc_standing;
	run(cp, pctr_job_sync, &jb);
	pctr_os_unlock();
}

void
pctr_cpu_down(uint32_t cpu)
{
	struct pctr_cpu *cp = &sc->sc_cpu[cpu], *peer;
	struct pctr_job jb = { 0 };

	pctr_os_lock();
	run(cp, pctr_job_sync, &jb);
	cp->cp_online = 0;
	if (cp->cp_type != PCTR_NOTYPE)
		sc->sc_info.pi_pmu[cp->cp_type].pp_ncpus--;
	/* It may have been counting for its whole core or node. */
	jb.jb_wanted = sc->sc_standing;
	FOREACH_CPU(peer)
		if (peer->cp_online && peer->cp_selected != 0 &&
		    peer->cp_ident.id_domain == cp->cp_ident.id_domain)
			run(peer, pctr_job_sync, &jb);
	pctr_os_unlock();
}

/* A poll may have been preempted, but all that it does to a CPU is atomic. */
void
pctr_sleep(uint32_t cpu, int asleep)
{
	struct pctr_job jb = {
		.jb_cpu = &sc->sc_cpu[cpu],
		.jb_wanted = asleep ? 0 : sc->sc_standing,
	};

	pctr_job_sync(&jb);
}

void
pctr_poll(void)
{
	pctr_os_lock();
	pctr_fold();
	schedule_poll();
	pctr_os_unlock();
}

int
pctr_attach(uint32_t ncpus)
{
	uint32_t n;

	if (ncpus > PCTR_MAXCPU)
		return E2BIG;
	memset(sc, 0, sizeof(*sc));
	if ((sc->sc_cpu = pctr_os_alloc(ncpus * sizeof(*sc->sc_cpu))) == NULL)
		return ENOMEM;
	sc->sc_epoch = pctr_os_nanotime();	/* above an earlier load's */
	sc->sc_info.pi_abi = PCTR_ABI;
	sc->sc_info.pi_ncpus = ncpus;
	for (n = 0; n < PCTR_MAXSLOT; n++)
		sc->sc_slot[n].pt_number = n;
	return 0;
}

void
pctr_halt(void)
{
	pctr_os_lock();
	pctr_stop(sc->sc_standing);
	pctr_os_unlock();
}

void
pctr_detach(void)
{
	pctr_os_free(sc->sc_cpu);
	sc->sc_cpu = NULL;
}
