/* SPDX-License-Identifier: ISC */

/*
 * A family says which registers a setting needs and what goes in them.  It
 * keeps no state and calls nothing in the attachment, so the tool links it.
 */

#ifndef _DEV_PCTR_FAMILY_H_
#define _DEV_PCTR_FAMILY_H_

#ifndef __KERNEL__
#include <errno.h>
#include <stddef.h>
#include <string.h>
#endif

#include "pctr_rules.h"

#define PCTR_NITEMS(a)	(sizeof(a) / sizeof((a)[0]))
#define PCTR_BIT(n)	((uint64_t)1 << (n))
#define PCTR_ALL	(~(uint64_t)0)

/* Event, unit mask, modes, edge, enable, invert and threshold. */
#define PCTR_SELECTOR	0xffc7ffffU
#define PCTR_MODES	(PCTR_U | PCTR_K)
#define PCTR_EVENT(w)	((uint32_t)(w) & 0xff)
#define PCTR_UMASK(w)	((uint32_t)(w) >> PCTR_UM_SHIFT & 0xff)

#define PCTR_CPUID1_HYPERVISOR	0x80000000U	/* in ECX */

struct pctr_cpuid {
	uint32_t	eax, ebx, ecx, edx;
};

/* The current CPU.  The MSR calls return nonzero if the access faults. */
struct pctr_bus {
	struct pctr_cpuid (*pb_cpuid)(uint32_t, uint32_t);
	int		(*pb_rdmsr)(uint32_t, uint64_t *);
	int		(*pb_wrmsr)(uint32_t, uint64_t);
};

/* One CPU: its PMU, and its place among those that it shares hardware with. */
struct pctr_ident {
	struct pctr_pmu	id_pmu;
	uint32_t	id_vendor;	/* CPUID leaf 0, EBX */
#define PCTR_VENDOR_INTEL	0x756e6547U
#define PCTR_VENDOR_AMD		0x68747541U
#define PCTR_VENDOR_HYGON	0x6f677948U
	uint32_t	id_maxleaf;
	uint32_t	id_domain;	/* Intel's core, AMD's node */
	uint32_t	id_thread;	/* 0 or 1 */
	uint32_t	id_counter;	/* the MSR of counter 0 */
	uint32_t	id_alias;	/* see pg_narrow; 0 if there is none */
};

/* Some bits of a control register. */
struct pctr_field {
	uint32_t	fd_msr;
	uint32_t	fd_flags;
#define PCTR_FD_SHARED	0x01U	/* settings that agree on the value may share */
#define PCTR_FD_DOMAIN	0x02U	/* one register serves the whole domain */
#define PCTR_FD_RULE	0x04U	/* no register, only a source of conflicts */
	uint64_t	fd_mask;
	uint64_t	fd_value;
	uint64_t	fd_busy;	/* if found set, someone is counting */
	uint64_t	fd_sticky;	/* set by the hardware; written as 0 */
};

#define PCTR_MAXFIELD	5

/* A setting in the hardware's terms.  The last field starts the counter. */
struct pctr_prog {
	struct pctr_field pg_field[PCTR_MAXFIELD];
	uint32_t	pg_nfields;
	uint32_t	pg_counter;	/* its MSR */
	/* A write to it takes 32 bits; the MSR id_alias further on, all. */
	uint32_t	pg_narrow;
	uint32_t	pg_upper;	/* a merged counter's MSR, or 0 */
	uint32_t	pg_rdpmc;	/* its index */
#define PCTR_NO_RDPMC	0xffffffffU
	uint32_t	pg_width;
	uint32_t	pg_once;	/* one CPU counts for the domain */
	uint32_t	pg_ackmsr;	/* clears overflow status, or 0 */
	uint64_t	pg_ack;
	uint64_t	pg_word;	/* see pctr_sel_word() */
	/* If set, an erratum's cure: run first, and upsets running counts. */
	int		(*pg_prime)(const struct pctr_bus *);
};

/* The general counters, by the addresses under which a kernel lends them. */
struct pctr_bank {
	uint32_t	bk_counter;
	uint32_t	bk_selector;
	uint32_t	bk_step;
	uint32_t	bk_count;
};

struct pctr_family {
	/* Finish the ident, reading only.  ENODEV: not this family. */
	int		(*pf_probe)(const struct pctr_bus *,
			    struct pctr_ident *);
	/* Fill a zeroed prog for a thread, or refuse the setting. */
	int		(*pf_program)(const struct pctr_pmu *,
			    const struct pctr_sel *, uint32_t,
			    struct pctr_prog *);
	struct pctr_bank (*pf_bank)(const struct pctr_pmu *);
	/* The cycles event, if hypervisors offer this family; else 0. */
	uint32_t	pf_cycles;
};

extern const struct pctr_family pctr_p5, pctr_p6, pctr_p4, pctr_intel, pctr_amd;

const struct pctr_family *pctr_family(const struct pctr_pmu *);
int		pctr_identify(const struct pctr_bus *, struct pctr_ident *);
int		pctr_program(const struct pctr_pmu *, const struct pctr_sel *,
		    uint32_t, struct pctr_prog *);
struct pctr_field *pctr_field(struct pctr_prog *, uint32_t, uint64_t, uint64_t);
int		pctr_selector_ok(uint64_t, uint64_t);
uint32_t	pctr_cpu_family(const struct pctr_pmu *);
uint32_t	pctr_cpu_model(const struct pctr_pmu *);

/* Intel's designs, as far as their rules differ. */
#define PCTR_YONAH	0x0001U
#define PCTR_CORE2	0x0002U
#define PCTR_BONNELL	0x0004U
#define PCTR_NEHALEM	0x0008U
#define PCTR_WESTMERE	0x0010U
#define PCTR_SANDY	0x0020U
#define PCTR_IVY	0x0040U
#define PCTR_HASWELL	0x0080U
#define PCTR_BROADWELL	0x0100U
#define PCTR_SKYLAKE	0x0200U
#define PCTR_SUNNY	0x0400U
#define PCTR_GOLDEN	0x0800U
#define PCTR_LION	0x1000U
#define PCTR_PANTHER	0x2000U
#define PCTR_ARCTIC	0x4000U

#define PCTR_IS_ATOM(pp) ((pp)->pp_coretype >> 24 == 0x20)

uint32_t	pctr_intel_design(const struct pctr_pmu *);
uint32_t	pctr_intel_counters(uint32_t, uint64_t);
int		pctr_intel_extra_ok(uint32_t, const struct pctr_sel *);

#endif /* _DEV_PCTR_FAMILY_H_ */
