/* SPDX-License-Identifier: ISC */

/* What the model's own files share. */

#ifndef CHIP_H
#define CHIP_H

#ifdef __KERNEL__
#include <linux/kernel.h>
#include <linux/string.h>
#define strtoull simple_strtoull
#else
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#endif

#include "model.h"

#define ONE(n)		(1ULL << (n))
#define ONES(n)		(ONE(n) - 1)
#define NITEMS(a)	(sizeof(a) / sizeof((a)[0]))

#define SEL_ENABLE	ONE(22)
#define P4_ESCR0	0x3a0U
#define P4_CCCR_ENABLE	ONE(12)

enum model_family { FAM_P5, FAM_P6, FAM_P4, FAM_INTEL, FAM_AMD };
enum model_hypervisor { HV_NONE, HV_HIDE, HV_ZEROS, HV_FROZEN };

/* Events first to last, with this unit mask if any, need these counters. */
struct model_limit {
	uint16_t	first, last;
	uint8_t		umask;
	uint8_t		counters;	/* 0 ends the list */
};

struct model_core {
	unsigned int	ngeneral;
	uint32_t	fixed;		/* a bit for each fixed counter */
	const struct model_limit *limits;
	uint16_t	offcore[2];	/* the code served by each register */
	uint64_t	offcore_bits;
	uint64_t	frontend_bits;
	uint32_t	type;		/* CPUID leaf 0x1a */
	int		metrics;	/* has PERF_METRICS */
};

struct model_chip {
	const char	*name;
	enum model_family family;
	uint32_t	signature;
	unsigned int	version;
	unsigned int	width;
	uint64_t	selector_bits;	/* all others are reserved */
	const struct model_core *core[2];	/* even CPUs; odd, if other */
	unsigned int	flags;
#define CHIP_HT		0x01U		/* two CPUs to a bank */
#define CHIP_FULLWIDTH	0x02U
#define CHIP_NORTHBRIDGE 0x04U		/* two CPUs to a node */
#define CHIP_MERGE	0x08U
#define CHIP_LEAKY	0x10U		/* two threads, and erratum HSD29 */
};

/* One MSR. */
struct model_reg {
	uint64_t	*value;
	uint64_t	valid;		/* writing any other bit faults */
	uint64_t	forbidden;
	enum {
		REG_CONTROL,
		REG_COUNTER,		/* drops bits past its width */
		REG_COUNTER32,		/* extends bit 31 of what is written */
		REG_READONLY,
		REG_CLEAR		/* clears the bits written; reads 0 */
	}		kind;
	int		alias;		/* it has another address too */
};

const struct model_core *model_core(const struct model *, unsigned int);
struct model_bank *model_bank(struct model *, unsigned int);
void	model_reset(struct model *, unsigned int);

/* Find a register; 0 if this CPU has none at the address. */
int	model_find(struct model *, unsigned int, uint32_t, struct model_reg *);
int	model_store(struct model *, unsigned int, uint32_t, uint64_t);
uint32_t model_next_msr(uint32_t);

/* Deliver the events that have flowed since the last call. */
void	model_flow(struct model *);
void	model_tick(struct model *, unsigned int);
uint64_t model_counter(struct model *, unsigned int, unsigned int);

int	model_p4_has_escr(uint32_t);
void	model_p4_inject(struct model *, unsigned int,
	    const struct model_event *, uint64_t);

#endif /* CHIP_H */
