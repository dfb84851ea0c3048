/* SPDX-License-Identifier: ISC */

/*
 * What each PMU family allows.  These functions touch no hardware, so the
 * tool places events by the very rules that the driver enforces.
 *
 * A caller with a table and no driver fills in pp_family, pp_signature (of any
 * CPU that the table covers), pp_ngeneral and pp_counters; on a hybrid CPU
 * pp_coretype, of which the top byte is enough (0x20 small, 0x40 big); and in
 * pp_features the selector bits that the CPU has.  PCTR_FEAT_SMT matters to
 * the Pentium 4, and from Sandy Bridge to Haswell.  The rest may be 0.
 *
 * On a Pentium 4 the counter and the CCCR's select give the ESCR, so the caller
 * must keep an event to its unit's group of counters (0-3, 4-7, 8-11, 12-17).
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
