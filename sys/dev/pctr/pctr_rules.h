/* SPDX-License-Identifier: ISC */

/*
 * What each PMU family allows.  These functions touch no hardware, so the
 * tool places events by the very rules that the driver enforces.
 */

#ifndef _DEV_PCTR_RULES_H_
#define _DEV_PCTR_RULES_H_

#include "pctr.h"

/* 0 if the driver would take this setting on its ps_counter, or an errno. */
int		pctr_sel_check(const struct pctr_pmu *,
		    const struct pctr_sel *);

/* Whether two valid settings need the same register for different things. */
int		pctr_sel_conflict(const struct pctr_pmu *,
		    const struct pctr_sel *, const struct pctr_sel *);

/* The word that reaches the hardware for a valid setting. */
uint64_t	pctr_sel_word(const struct pctr_pmu *, const struct pctr_sel *);

#endif /* _DEV_PCTR_RULES_H_ */
