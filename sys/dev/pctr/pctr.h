/* SPDX-License-Identifier: ISC */

/*
 * The whole interface of /dev/pctr; see pctr(4).  Every structure has one
 * layout for 32-bit and 64-bit programs, and its padding must be zero.
 */

#ifndef _DEV_PCTR_H_
#define _DEV_PCTR_H_

#ifndef __KERNEL__
#include <sys/ioctl.h>

#include <stdint.h>
#endif

#define _PATH_PCTR	"/dev/pctr"

#define PCTR_ABI	1
#define PCTR_MAXCPU	8192
#define PCTR_MAXTYPE	4	/* core types in a machine */
#define PCTR_MAXCTR	32	/* counters in a CPU */
#define PCTR_MAXSLOT	64	/* standing events */
#define PCTR_MAXSEL	4	/* counter settings behind one event */
#define PCTR_LABELSIZE	152

/* Selector bits, from the P6 on and on AMD. */
#define PCTR_UM_SHIFT	8
#define PCTR_UM_I	0x00000100U
#define PCTR_UM_S	0x00000200U
#define PCTR_UM_E	0x00000400U
#define PCTR_UM_M	0x00000800U
#define PCTR_UM_MESI	0x00000f00U
#define PCTR_UM_A	0x00002000U
#define PCTR_U		0x00010000U
#define PCTR_K		0x00020000U
#define PCTR_E		0x00040000U
#define PCTR_EN		0x00400000U
#define PCTR_I		0x00800000U
#define PCTR_CM_SHIFT	24

/* The P5's word. */
#define P5CTR_K		0x040U
#define P5CTR_U		0x080U
#define P5CTR_C		0x100U

/* The control field of an Intel fixed counter. */
#define PCTR_FIXED_K	0x1U
#define PCTR_FIXED_U	0x2U

/* The PMU of one core type. */
struct pctr_pmu {
	uint32_t	pp_family;
#define PCTR_FAM_NONE	0
#define PCTR_FAM_P5	1
#define PCTR_FAM_P6	2
#define PCTR_FAM_P4	3
#define PCTR_FAM_INTEL	4
#define PCTR_FAM_AMD	5
	uint32_t	pp_version;	/* Intel's 1 to 6; AMD's 1 or 2 */
	uint32_t	pp_signature;	/* CPUID leaf 1, EAX */
	uint32_t	pp_coretype;	/* CPUID leaf 0x1a, EAX, if hybrid */
	uint32_t	pp_ngeneral;	/* fixed counter i is pp_ngeneral + i */
	uint32_t	pp_counters;	/* bit n: counter n may be used */
	uint32_t	pp_width;	/* bits in a general counter */
	uint32_t	pp_fixedwidth;
	uint32_t	pp_features;
#define PCTR_FEAT_EQ	0x01U		/* Intel selector bit 36 */
#define PCTR_FEAT_UMASK2 0x02U		/* Intel selector bits 40 to 47 */
#define PCTR_FEAT_SMT	0x04U		/* Intel's Hyper-Threading */
	uint32_t	pp_ncpus;	/* online CPUs of this type */
};

struct pctr_info {
	uint32_t	pi_abi;		/* PCTR_ABI */
	uint32_t	pi_ncpus;	/* highest possible CPU, plus one */
	uint32_t	pi_ntypes;	/* 0 if there is no usable PMU */
	uint32_t	pi_nslots;	/* events standing */
	struct pctr_pmu	pi_pmu[PCTR_MAXTYPE];
};

/*
 * The setting of one counter on one core type.  ps_word is the selector with
 * its mode bits (the driver adds PCTR_EN), a fixed counter's control field,
 * or on a Pentium 4 ESCR << 32 | CCCR as thread 0 would have them.
 */
struct pctr_sel {
	uint64_t	ps_word;
	uint64_t	ps_extra;	/* P4: MATRIX_VERT << 32 | ENABLE */
	uint32_t	ps_extrareg;	/* the MSR for ps_extra, or 0 */
	uint16_t	ps_counter;
	uint8_t		ps_type;	/* index into pi_pmu */
	uint8_t		ps_flags;
#define PCTR_SEL_AUX	0x01U		/* tags for another; not in the total */
};

/* One standing event: a total per CPU, fed by one counter on each. */
struct pctr_slot {
	uint32_t	pt_number;	/* below PCTR_MAXSLOT; the N of ctrN */
	uint32_t	pt_nsel;
	uint64_t	pt_epoch;	/* out: new at each select and zero */
	struct pctr_sel	pt_sel[PCTR_MAXSEL];
	char		pt_label[PCTR_LABELSIZE]; /* last byte NUL */
};

/* Start all of these slots, or none. */
struct pctr_select {
	uint64_t	pe_slots;	/* address of pe_nslots pctr_slots */
	uint64_t	pe_cpus;	/* address of a bitmap, or 0 for all */
	uint32_t	pe_nslots;
	uint32_t	pe_cpusize;	/* bytes; CPU n is bit n % 8 of n / 8 */
	uint32_t	pe_refusal;	/* out, with EBUSY or ENODEV */
#define PCTR_WHY_TAKEN		1	/* the slot or a register is ours */
#define PCTR_WHY_RESERVED	2	/* by perf or the NMI watchdog */
#define PCTR_WHY_SHARED		3	/* perf cannot be kept out */
#define PCTR_WHY_FIRMWARE	4	/* a counter was found running */
#define PCTR_WHY_NOPMU		5	/* absent, hidden or faked */
	uint32_t	pe_counter;	/* out: which, with PCTR_WHY_FIRMWARE */
	uint32_t	pe_flags;
#define PCTR_REPLACE	0x01U		/* a standing slot of the same number */
	uint32_t	pe_pad;
};

struct pctr_count {
	uint64_t	pc_value;
	uint32_t	pc_flags;
#define PCTR_SELECTED	0x01U		/* the CPU is in the slot's set */
#define PCTR_COUNTED	0x02U		/* and has counted for it */
#define PCTR_DISTURBED	0x04U		/* the value may be wrong */
	uint32_t	pc_pad;
};

/*
 * Read every slot on every CPU.  pr_nslots and pr_ncpus go in as the room in
 * the buffers and come out as the sizes used, or with ERANGE as those needed.
 * Slots are in order of number; slot s on CPU c is count c * pr_nslots + s.
 */
struct pctr_read {
	uint64_t	pr_slots;	/* address of pctr_slots, or 0 */
	uint64_t	pr_counts;	/* address of pctr_counts */
	uint64_t	pr_tsc;
	uint32_t	pr_nslots;
	uint32_t	pr_ncpus;
};

#define PCIOCINFO	_IOR('c', 32, struct pctr_info)
#define PCIOCSELECT	_IOWR('c', 33, struct pctr_select)
#define PCIOCREAD	_IOWR('c', 34, struct pctr_read)
/* These take a bit per slot; ENOENT if one is not standing.  ~0 means all. */
#define PCIOCZERO	_IOW('c', 35, uint64_t)
#define PCIOCSTOP	_IOW('c', 36, uint64_t)

/* OpenBSD's interface: PCIOCSn sets counter n as slot n. */
#define PCTR_NUM	4

typedef uint64_t pctrval;

struct pctrst {
	uint32_t	pctr_fn[PCTR_NUM];
	pctrval		pctr_tsc;
	pctrval		pctr_hwc[PCTR_NUM];
};

#define PCIOCRD		_IOR('c', 1, struct pctrst)
#define PCIOCS0		_IOW('c', 8, unsigned int)
#define PCIOCS1		_IOW('c', 9, unsigned int)
#define PCIOCS2		_IOW('c', 10, unsigned int)
#define PCIOCS3		_IOW('c', 11, unsigned int)

#endif /* _DEV_PCTR_H_ */
