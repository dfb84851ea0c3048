/* SPDX-License-Identifier: ISC */

/*
 * A model of the x86 PMUs; ../guest/README has its rules and commands.  It
 * allocates nothing and takes no lock: the caller runs one call at a time.
 */

#ifndef MODEL_H
#define MODEL_H

#ifdef __KERNEL__
#include <linux/types.h>
#else
#include <stddef.h>
#include <stdint.h>
#endif

#define MODEL_MAXCPU	8
#define MODEL_MAXCTR	18
#define MODEL_MAXFIXED	7
#define MODEL_MAXESCR	66
#define MODEL_MAXFLOW	64

#define MODEL_USER	1
#define MODEL_KERNEL	2

/* Something that happens in the CPU. */
struct model_event {
	uint64_t	code;
	uint64_t	extra;		/* as a second register describes it */
	uint64_t	per;		/* in one cycle; 0 for the usual */
	int		mode;		/* MODEL_USER or MODEL_KERNEL */
};

struct model_stats {
	uint64_t	reads, writes, rdpmcs;
	uint64_t	faults;
	uint64_t	forbidden;	/* writes that set a forbidden bit */
	uint64_t	forbidden_msr, forbidden_bits;	/* the last of them */
};

/* The registers of one CPU, or of one Pentium 4 core. */
struct model_bank {
	uint64_t	sel[MODEL_MAXCTR];	/* or CCCRs, or the P5's CESR */
	uint64_t	ctr[MODEL_MAXCTR];
	uint64_t	fixed[MODEL_MAXFIXED];
	uint64_t	escr[MODEL_MAXESCR];
	uint64_t	fixedctl, global, status, caps, metrics;
	uint64_t	offcore[2], latency, frontend, pebs, vert, misc;
};

struct model_flow {
	struct model_event event;
	uint64_t	rate;		/* per millisecond */
	uint32_t	cpus;
};

struct model {
	/* Set by the caller after model_init() if it uses "rate". */
	uint64_t	(*nanotime)(void);
	struct model_stats stats;

	/* The rest is private. */
	const struct model_chip *chip;
	unsigned int	ncpus;
	uint32_t	offline;
	int		hypervisor;
	uint64_t	tick, fail;
	struct model_bank bank[MODEL_MAXCPU];
	struct model_flow flow[MODEL_MAXFLOW];
	unsigned int	nflows;
	uint64_t	flowed;		/* the time they have reached */
};

/* Power on as the named personality.  -1 if it is unknown. */
int	model_init(struct model *, const char *, unsigned int ncpus);

/* The Nth personality's name, or NULL after the last. */
const char *model_personality(unsigned int);

/*
 * The instructions, run on a CPU; -1 is a general protection fault.
 * model_cpuid() amends EAX, EBX, ECX and EDX: give it zeros or a real CPU's.
 */
void	model_cpuid(const struct model *, unsigned int cpu, uint32_t leaf,
	    uint32_t subleaf, uint32_t regs[4]);
int	model_rdmsr(struct model *, unsigned int cpu, uint32_t, uint64_t *);
int	model_wrmsr(struct model *, unsigned int cpu, uint32_t, uint64_t);
int	model_rdpmc(struct model *, unsigned int cpu, uint32_t, uint64_t *);

/* Whether an MSR belongs to the PMU of any x86 CPU. */
int	model_owns(uint32_t);

void	model_inject(struct model *, unsigned int cpu,
	    const struct model_event *, uint64_t count);

/* A core loses its registers when the last of its CPUs loses power. */
void	model_power(struct model *, unsigned int cpu, int on);

/* Obey one line, for which "self" is the given CPU.  -1 if it is malformed. */
int	model_command(struct model *, unsigned int self, const char *);

/* Write a report, cut to fit and ending in NUL, and return its length. */
#define MODEL_REGS	0
#define MODEL_COUNTERS	1
#define MODEL_STATS	2
#define MODEL_REPORTSIZE 32768
size_t	model_report(struct model *, int, char *, size_t);

#endif /* MODEL_H */
