/* SPDX-License-Identifier: ISC */

/* The registers of one CPU.  All of this runs there, with interrupts off. */

#include "pctrvar.h"

/* The most that a 32-bit write to a counter does not sign-extend. */
#define SEED		0x7fffffffU

#define rdreg(msr, p)	pctr_os_bus.pb_rdmsr(msr, p)
#define wrreg(msr, v)	pctr_os_bus.pb_wrmsr(msr, v)

/* Nothing can undo an undoing, so it gets a second try. */
static void
restore(uint32_t msr, uint64_t value)
{
	if (wrreg(msr, value) != 0)
		wrreg(msr, value);
}

static int
program(const struct pctr_cpu *cp, const struct pctr_sel *ps,
    struct pctr_prog *pg)
{
	return pctr_program(&cp->cp_ident.id_pmu, ps, cp->cp_ident.id_thread,
	    pg);
}

/* The next CPU after "last", or the first, that shares hardware with cp. */
static struct pctr_cpu *
next_peer(const struct pctr_cpu *cp, struct pctr_cpu *last)
{
	struct pctr_cpu *end = pctr_sc.sc_cpu + pctr_sc.sc_info.pi_ncpus, *peer;

	for (peer = last ? last + 1 : pctr_sc.sc_cpu; peer < end; peer++)
		if (peer != cp && peer->cp_type == cp->cp_type &&
		    peer->cp_ident.id_domain == cp->cp_ident.id_domain)
			return peer;
	return NULL;
}

static int
peer_runs(const struct pctr_cpu *cp, uint32_t counter)
{
	struct pctr_cpu *peer = NULL;

	while ((peer = next_peer(cp, peer)) != NULL)
		if (peer->cp_running >> counter & 1)
			return 1;
	return 0;
}

static struct pctr_held *
held(struct pctr_cpu *cp, uint32_t msr)
{
	uint32_t i;

	for (i = 0; i < cp->cp_nheld; i++)
		if (cp->cp_held[i].hd_msr == msr)
			return &cp->cp_held[i];
	return NULL;
}

static const struct pctr_held *
peer_holds(const struct pctr_cpu *cp, const struct pctr_field *fd)
{
	struct pctr_cpu *peer = NULL;
	struct pctr_held *hd = NULL;

	if (fd->fd_flags & PCTR_FD_DOMAIN)
		while (hd == NULL && (peer = next_peer(cp, peer)) != NULL)
			hd = held(peer, fd->fd_msr);
	return hd;
}

/* Set a field, noting what it held.  Even a failure needs field_give(). */
static int
field_take(struct pctr_cpu *cp, const struct pctr_field *fd)
{
	const struct pctr_held *peers;
	struct pctr_held *hd;
	uint64_t fresh, now, value;

	if (fd->fd_flags & PCTR_FD_RULE)
		return 0;
	if ((hd = held(cp, fd->fd_msr)) == NULL) {
		hd = &cp->cp_held[cp->cp_nheld++];
		*hd = (struct pctr_held){ .hd_msr = fd->fd_msr };
	}
	if (fd->fd_flags & PCTR_FD_SHARED)
		hd->hd_sharers++;
	if (rdreg(fd->fd_msr, &now) != 0)
		return EIO;
	fresh = fd->fd_mask & ~hd->hd_mask;
	peers = peer_holds(cp, fd);
	hd->hd_found |= (peers != NULL ? peers->hd_found : now) & fresh;
	hd->hd_mask |= fd->fd_mask;
	hd->hd_value |= fd->fd_value;

	value = (now & ~(fd->fd_mask | fd->fd_sticky)) | fd->fd_value;
	if (value != now && (wrreg(fd->fd_msr, value) != 0 ||
	    rdreg(fd->fd_msr, &now) != 0))
		return EIO;
	return (now & fd->fd_mask) == fd->fd_value ? 0 : EIO;
}

/*
 * Put a field back as found; unless forced, only if it is still ours.  Return
 * whether it was.
 */
static int
field_give(struct pctr_cpu *cp, const struct pctr_field *fd, int force)
{
	struct pctr_held *hd = held(cp, fd->fd_msr);
	uint64_t mask, now, value;
	int ours;

	if (hd == NULL ||
	    ((fd->fd_flags & PCTR_FD_SHARED) && --hd->hd_sharers != 0))
		return 1;
	mask = fd->fd_mask & hd->hd_mask;
	ours = rdreg(fd->fd_msr, &now) == 0 &&
	    (force || ((now ^ hd->hd_value) & mask) == 0);
	if (ours && peer_holds(cp, fd) == NULL) {
		value = (now & ~(mask | fd->fd_sticky)) | (hd->hd_found & mask);
		if (value != now)
			restore(fd->fd_msr, value);
	}
	hd->hd_found &= ~mask;
	hd->hd_value &= ~mask;
	if ((hd->hd_mask &= ~mask) == 0)
		*hd = cp->cp_held[--cp->cp_nheld];
	return ours;
}

/* The running counters that depend on these bits of a register. */
static uint32_t
dependents(const struct pctr_cpu *cp, uint32_t msr, uint64_t bits)
{
	struct pctr_prog pg;
	uint32_t counters = 0, i, n;

	for (n = 0; n < PCTR_MAXCTR; n++) {
		if ((cp->cp_running >> n & 1) == 0)
			continue;
		program(cp, cp->cp_counter[n].cn_sel, &pg);
		for (i = 0; i < pg.pg_nfields; i++)
			if (pg.pg_field[i].fd_msr == msr &&
			    (pg.pg_field[i].fd_mask & bits))
				counters |= 1U << n;
	}
	return counters;
}

/* How far a counter has moved since the last call. */
static uint64_t
advance(struct pctr_counter *cn)
{
	uint64_t last = cn->cn_last;

	if (cn->cn_rdpmc != PCTR_NO_RDPMC)
		cn->cn_last = pctr_os_rdpmc(cn->cn_rdpmc);
	else if (rdreg(cn->cn_msr, &cn->cn_last) != 0)
		return PCTR_ALL;
	return (cn->cn_last - last) & cn->cn_max;
}

/*
 * Bring the totals up to date.  What a counter took in under someone else's
 * setting is left out; so is a move of more than half its range, which the
 * poll's period rules out unless the counter was rewritten.
 */
static void
fold(struct pctr_cpu *cp)
{
	const struct pctr_held *hd;
	struct pctr_counter *cn;
	uint64_t delta, now;
	uint32_t n, rest, suspect = 0;

	for (hd = cp->cp_held; hd < cp->cp_held + cp->cp_nheld; hd++) {
		if (rdreg(hd->hd_msr, &now) != 0)
			now = ~hd->hd_value;
		if ((delta = (now ^ hd->hd_value) & hd->hd_mask) != 0)
			suspect |= dependents(cp, hd->hd_msr, delta);
	}
	for (rest = cp->cp_running; rest != 0; rest &= rest - 1) {
		n = __builtin_ctz(rest);
		cn = &cp->cp_counter[n];
		delta = cn->cn_sel->ps_flags & PCTR_SEL_AUX ? 0 : advance(cn);
		if ((suspect >> n & 1) || delta > cn->cn_max >> 1)
			cp->cp_disturbed |= PCTR_BIT(cn->cn_slot);
		else if (delta != 0) {
			cp->cp_total[cn->cn_slot] += delta;
			cp->cp_proven = 1;
		}
	}
}

/* Run an erratum's cure, keeping its events out of the totals. */
static int
prime(struct pctr_cpu *cp, const struct pctr_prog *pg)
{
	uint32_t n;
	int error;

	fold(cp);
	error = pg->pg_prime(&pctr_os_bus);
	for (n = 0; n < PCTR_MAXCTR; n++)
		if (cp->cp_running >> n & 1)
			advance(&cp->cp_counter[n]);
	return error;
}

/*
 * Give a stopped counter its first value, and see that it holds it.  From a
 * quarter of the range, a counter that is zeroed under us, as Linux may do to
 * those that perf used last, cannot catch up before the next poll.
 */
static int
counter_seed(const struct pctr_cpu *cp, const struct pctr_prog *pg,
    uint64_t *first)
{
	uint64_t seed = SEED;
	uint32_t alias = pg->pg_narrow ? cp->cp_ident.id_alias : 0;

	if (!pg->pg_narrow || alias != 0)
		seed |= PCTR_BIT(pg->pg_width - 2);
	if ((pg->pg_upper != 0 && wrreg(pg->pg_upper, 0) != 0) ||
	    wrreg(pg->pg_counter + alias, seed) != 0 ||
	    rdreg(pg->pg_counter, first) != 0)
		return EIO;
	/* A hypervisor may keep the low half only. */
	return (uint32_t)*first == SEED ? 0 : ENODEV;
}

/* Start a counter, or leave it at 0 and its control registers as they were. */
static int
counter_start(struct pctr_cpu *cp, const struct pctr_sel *ps,
    const struct pctr_prog *pg, uint32_t slot)
{
	const struct pctr_field *fd, *end = pg->pg_field + pg->pg_nfields;
	uint64_t now;
	int error;

	for (fd = pg->pg_field; fd < end; fd++) {
		if (fd->fd_busy == 0)
			continue;
		if (rdreg(fd->fd_msr, &now) != 0)
			return EIO;
		if (now & fd->fd_busy)
			return EBUSY;
	}
	if (pg->pg_prime != NULL && prime(cp, pg) != 0)
		return EIO;
	error = counter_seed(cp, pg, &now);
	for (fd = pg->pg_field; fd < end && error == 0; fd++)
		error = field_take(cp, fd);
	if (error != 0) {
		while (fd > pg->pg_field)
			field_give(cp, --fd, 1);
		restore(pg->pg_counter, 0);
		return error;
	}
	cp->cp_counter[ps->ps_counter] = (struct pctr_counter){
		.cn_sel = ps,
		.cn_last = now,
		.cn_max = PCTR_ALL >> (64 - pg->pg_width),
		.cn_msr = pg->pg_counter,
		.cn_rdpmc = pg->pg_rdpmc,
		.cn_slot = slot,
	};
	cp->cp_running |= 1U << ps->ps_counter;
	return 0;
}

static void
counter_stop(struct pctr_cpu *cp, uint32_t n)
{
	struct pctr_prog pg;

	program(cp, cp->cp_counter[n].cn_sel, &pg);
	/* Once perf is back, anyone might read a count left in the counter. */
	if (field_give(cp, &pg.pg_field[--pg.pg_nfields], 0)) {
		restore(pg.pg_counter, 0);
		if (pg.pg_upper != 0)
			restore(pg.pg_upper, 0);
	}
	while (pg.pg_nfields > 0)
		field_give(cp, &pg.pg_field[--pg.pg_nfields], 0);
	/* The next user would take our overflow for its own. */
	if (pg.pg_ackmsr != 0)
		restore(pg.pg_ackmsr, pg.pg_ack);
	cp->cp_running &= ~(1U << n);
}

static void
slots_stop(struct pctr_cpu *cp, uint64_t slots)
{
	uint32_t n;

	for (n = 0; n < PCTR_MAXCTR; n++)
		if ((cp->cp_running >> n & 1) &&
		    (slots >> cp->cp_counter[n].cn_slot & 1))
			counter_stop(cp, n);
}

/* Start those of a slot's settings that are for this CPU and not running. */
static int
slot_start(struct pctr_job *jb, uint32_t slot)
{
	const struct pctr_slot *pt = &pctr_sc.sc_slot[slot];
	const struct pctr_sel *ps;
	struct pctr_cpu *cp = jb->jb_cpu;
	struct pctr_prog pg;
	int error;

	/* Nobody could have given settings for a type not yet seen. */
	if (cp->cp_type == PCTR_NOTYPE ||
	    ((pctr_sc.sc_predate[cp->cp_type] & ~jb->jb_required) >> slot & 1))
		return ENODEV;
	for (ps = pt->pt_sel; ps < pt->pt_sel + pt->pt_nsel; ps++) {
		if (ps->ps_type != cp->cp_type ||
		    (cp->cp_running >> ps->ps_counter & 1))
			continue;
		if ((error = program(cp, ps, &pg)) != 0)
			return error;
		if (pg.pg_once && peer_runs(cp, ps->ps_counter))
			continue;
		jb->jb_counter = ps->ps_counter;
		if ((error = counter_start(cp, ps, &pg, slot)) != 0)
			return error;
		if ((ps->ps_flags & PCTR_SEL_AUX) == 0)
			cp->cp_counted |= PCTR_BIT(slot);
	}
	return 0;
}

/* Make the CPU count for the wanted slots that select it, and no others. */
void
pctr_job_sync(void *arg)
{
	struct pctr_job *jb = arg;
	struct pctr_cpu *cp = jb->jb_cpu;
	uint64_t wanted = jb->jb_wanted & cp->cp_selected;
	uint32_t n;
	int error;

	slots_stop(cp, jb->jb_discard);
	fold(cp);
	slots_stop(cp, ~wanted);
	cp->cp_failed &= wanted;
	for (n = 0; n < PCTR_MAXSLOT; n++) {
		if ((wanted >> n & 1) == 0)
			continue;
		if ((error = slot_start(jb, n)) == 0)
			cp->cp_failed &= ~PCTR_BIT(n);
		else if (jb->jb_required >> n & 1) {
			jb->jb_error = error;
			break;
		} else
			cp->cp_failed |= PCTR_BIT(n);
	}
	cp->cp_disturbed |= cp->cp_failed;
}

/*
 * A hypervisor's registers may hold what is written, and yet never count.  If
 * cycles pass, that doubt is gone.  If they never have, it may be just that
 * event which is withheld, so the doubt stays until some counter moves.  If
 * they no longer do, the PMU has been taken away, as by a migration.
 */
void
pctr_job_trial(void *arg)
{
	struct pctr_job *jb = arg;
	struct pctr_cpu *cp = jb->jb_cpu;
	const struct pctr_pmu *pp = &cp->cp_ident.id_pmu;
	struct pctr_sel ps = { .ps_word = pctr_family(pp)->pf_cycles };
	struct pctr_prog pg;

	if (ps.ps_word == 0 ||
	    (pctr_os_bus.pb_cpuid(1, 0).ecx & PCTR_CPUID1_HYPERVISOR) == 0) {
		cp->cp_proven = 1;
		return;
	}
	ps.ps_word |= PCTR_MODES;
	for (; ps.ps_counter < pp->pp_ngeneral; ps.ps_counter++) {
		if (program(cp, &ps, &pg) != 0 ||
		    (jb->jb_error = counter_start(cp, &ps, &pg, 0)) == EBUSY) {
			jb->jb_error = 0;
			continue;
		}
		if (jb->jb_error != 0)
			return;
		/* Unlike rdpmc, cpuid waits for what came before it. */
		pctr_os_bus.pb_cpuid(0, 0);
		if (advance(&cp->cp_counter[ps.ps_counter]) != 0)
			cp->cp_proven = pctr_sc.sc_ticked = 1;
		else if (pctr_sc.sc_ticked)
			jb->jb_error = ENODEV;
		counter_stop(cp, ps.ps_counter);
		return;
	}
}

void
pctr_job_identify(void *arg)
{
	struct pctr_job *jb = arg;

	jb->jb_error = pctr_identify(&pctr_os_bus, &jb->jb_cpu->cp_ident);
}

int
pctr_cpu_counting(uint32_t cpu)
{
	return pctr_sc.sc_cpu[cpu].cp_running != 0;
}

void
pctr_cpu_fold(uint32_t cpu)
{
	fold(&pctr_sc.sc_cpu[cpu]);
}
