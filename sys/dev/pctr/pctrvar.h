/* SPDX-License-Identifier: ISC */

/*
 * The driver's state.  One sleeping lock guards all of it: whoever holds the
 * lock waits for the calls that it sends to other CPUs, and those CPUs cannot
 * leave meanwhile, because pctr_cpu_down() needs the lock as well.
 */

#ifndef _DEV_PCTRVAR_H_
#define _DEV_PCTRVAR_H_

#include "pctr_os.h"

#define PCTR_NOTYPE	PCTR_MAXTYPE

/* A selector for each counter, two global and nine second registers. */
#define PCTR_MAXHELD	(PCTR_MAXCTR + 11)

/* A register in which we have set some bits. */
struct pctr_held {
	uint32_t	hd_msr;
	uint32_t	hd_sharers;	/* of its PCTR_FD_SHARED field */
	uint64_t	hd_mask;
	uint64_t	hd_value;
	uint64_t	hd_found;	/* to be put back */
};

struct pctr_counter {
	const struct pctr_sel *cn_sel;
	uint64_t	cn_last;	/* what the total has taken in */
	uint64_t	cn_max;
	uint32_t	cn_msr;
	uint32_t	cn_rdpmc;
	uint32_t	cn_slot;
};

/* One for each possible CPU.  The 64-bit masks have a bit for each slot. */
struct pctr_cpu {
	struct pctr_ident cp_ident;
	uint32_t	cp_online;
	uint32_t	cp_type;	/* or PCTR_NOTYPE */
	uint32_t	cp_running;	/* a bit for each ps_counter */
	uint32_t	cp_nheld;
	uint32_t	cp_proven;	/* its counters are known to count */
	uint64_t	cp_selected;
	uint64_t	cp_counted;
	uint64_t	cp_disturbed;	/* since it was zeroed */
	uint64_t	cp_failed;	/* should be counting now, and is not */
	uint64_t	cp_wasselected;	/* before the selection under way */
	uint64_t	cp_wascounted;
	uint64_t	cp_total[PCTR_MAXSLOT];
	struct pctr_counter cp_counter[PCTR_MAXCTR];
	struct pctr_held cp_held[PCTR_MAXHELD];
};

struct pctr_softc {
	struct pctr_cpu	*sc_cpu;
	struct pctr_info sc_info;
	struct pctr_bank sc_bank;	/* reserved while any slot stands */
	uint64_t	sc_standing;
	uint64_t	sc_folded;	/* when all totals were last current */
	uint64_t	sc_wrap;	/* the least time that a wrap takes */
	uint64_t	sc_tsc;		/* at sc_folded */
	uint64_t	sc_epoch;	/* the last one given out */
	uint64_t	sc_predate[PCTR_MAXTYPE]; /* slots older than a type */
	uint32_t	sc_ticked;	/* a trial has seen cycles pass */
	uint32_t	sc_period;	/* of the poll, in milliseconds */
	struct pctr_slot sc_slot[PCTR_MAXSLOT];
};

extern struct pctr_softc pctr_sc;

/* A request to one CPU, and its outcome. */
struct pctr_job {
	struct pctr_cpu	*jb_cpu;
	uint64_t	jb_wanted;	/* slots that are to count */
	uint64_t	jb_required;	/* those whose failure is an error */
	uint64_t	jb_discard;	/* those whose last counts are void */
	int		jb_error;
	uint32_t	jb_counter;	/* with EBUSY */
};

/* pctr_cpu.c: each takes a pctr_job, and runs on its CPU. */
void		pctr_job_identify(void *);
void		pctr_job_trial(void *);
void		pctr_job_sync(void *);

/* pctr_core.c: under the lock. */
void		pctr_fold(void);
int		pctr_proven(void);
int		pctr_start(struct pctr_slot *, struct pctr_select *,
		    const uint8_t *);
void		pctr_zero(uint64_t);
void		pctr_stop(uint64_t);

#endif /* _DEV_PCTRVAR_H_ */
