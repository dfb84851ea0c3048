/* SPDX-License-Identifier: ISC */

/*
 * Seeded random requests: sound ones with bits flipped, and sheer noise.  The
 * digest of the answers is printed, to compare one build with another.
 */

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

#define UNTOUCHED	0xa5

static uint64_t	digest, standing;
static uint64_t	interrupted;	/* by a replacement that the CPU refused */
static unsigned long outcomes[EBUSY + ERANGE];

static uint32_t
below(uint32_t n)
{
	return random32() % n;
}

static void
absorb(const void *p, size_t size)
{
	const unsigned char *byte = p;

	while (size-- > 0)
		digest = (digest ^ *byte++) * 0x100000001b3;
}

static void
flip(void *p, size_t size)
{
	uint32_t bit = below(8 * (uint32_t)size);

	((unsigned char *)p)[bit / 8] ^= (unsigned char)(1 << bit % 8);
}

static int
all_bytes(const void *p, int value, size_t size)
{
	const unsigned char *byte = p;

	return size == 0 ||
	    (byte[0] == value && memcmp(byte, byte + 1, size - 1) == 0);
}

/* These are bad whether pointers have 32 bits or 64. */
static uint64_t
address(const void *good)
{
	switch (below(24)) {
	case 0:
		return 8;
	case 1:
		return ADDRESS(hole);
	case 2:
		return 0xffff888000001000;
	case 3:
		return ADDRESS(good) | BIT(60);
	case 4:
		return EVERY - 3;
	default:
		return ADDRESS(good);
	}
}

static uint32_t
size_near(uint32_t good)
{
	switch (below(16)) {
	case 0:
		return 0;
	case 1:
		return random32() | 0x10000;
	case 2:
		return 0x1000000 + good;	/* overflows a size in bytes */
	default:
		return good;
	}
}

static int
fuzz_select(void)
{
	static uint8_t cpus[PCTR_MAXCPU / 8];
	struct pctr_slot slots[2];
	struct pctr_select pe = { 0 };
	uint32_t flips, i, n = 1 + below(2);
	int error;

	for (i = 0; i < n; i++) {
		slot_of(below(nevents), &slots[i]);
		for (flips = below(8); flips > 0; flips--)
			if (below(8) == 0)
				flip(&slots[i], sizeof(slots[i]));
			else
				flip(slots[i].pt_sel, sizeof(struct pctr_sel));
	}
	pe.pe_slots = address(slots);
	pe.pe_nslots = size_near(n);
	pe.pe_refusal = random32();
	pe.pe_flags = below(32) == 0 ? random32() : below(2);
	pe.pe_pad = below(32) == 0;
	if (below(4) == 0) {
		cpus[0] = (uint8_t)below(2 << ncpus);
		pe.pe_cpus = address(cpus);
		pe.pe_cpusize = size_near(1 + below(sizeof(cpus)));
	}
	if ((error = request(PCIOCSELECT, &pe)) == 0 || error == EIO) {
		EXPECT(0, (pe.pe_flags & ~PCTR_REPLACE) | pe.pe_pad);
		for (i = 0; i < n; i++)
			if (error == 0)
				standing |= BIT(slots[i].pt_number);
			else
				interrupted |= BIT(slots[i].pt_number);
	}
	interrupted &= standing;
	EXPECT(error == EBUSY ? PCTR_WHY_TAKEN : 0, pe.pe_refusal);
	return error;
}

static int
fuzz_read(void)
{
	static struct pctr_count flat[PCTR_MAXSLOT * MAXCPU + 1];
	struct pctr_read pr = { 0 };
	uint64_t seen = 0;
	uint32_t i, n = (uint32_t)__builtin_popcountll(standing);
	int error;

	memset(flat, UNTOUCHED, (n * ncpus + 1) * sizeof(*flat));
	pr.pr_slots = address(read_slots);
	pr.pr_counts = address(flat);
	pr.pr_nslots = size_near(below(n + 2));
	pr.pr_ncpus = size_near(below(ncpus + 2));
	error = request(PCIOCREAD, &pr);
	EXPECT(1, all_bytes(&flat[n * ncpus], UNTOUCHED, sizeof(*flat)));
	if (error != 0)
		return error;
	EXPECT(n, pr.pr_nslots);
	for (i = 0; i < n; i++) {
		seen |= BIT(read_slots[i].pt_number);
		read_slots[i].pt_epoch = 0;
	}
	EXPECT(standing, seen);
	absorb(read_slots, n * sizeof(*read_slots));
	for (i = 0; i < n * ncpus; i++) {
		if (interrupted & BIT(read_slots[i % n].pt_number))
			flat[i].pc_flags &= ~PCTR_DISTURBED;
		EXPECT(0, flat[i].pc_pad | (flat[i].pc_flags & ~SOUND));
		absorb(&flat[i].pc_flags, sizeof(flat[i].pc_flags));
	}
	return 0;
}

static int
fuzz_describe(void)
{
	struct pctr_info now;
	struct pctrst st;
	uint32_t n;

	EXPECT(0, request(PCIOCINFO, &now));
	info.pi_nslots = (uint32_t)__builtin_popcountll(standing);
	EXPECT(0, memcmp(&info, &now, sizeof(now)));
	EXPECT(1, all_bytes(&now.pi_pmu[now.pi_ntypes], 0,
	    (PCTR_MAXTYPE - now.pi_ntypes) * sizeof(*now.pi_pmu)));
	EXPECT(0, request(PCIOCRD, &st));
	for (n = 0; n < PCTR_NUM; n++)
		if ((standing & BIT(n)) == 0)
			EXPECT(0, st.pctr_fn[n] | st.pctr_hwc[n]);
	absorb(&now, sizeof(now));
	absorb(st.pctr_fn, sizeof(st.pctr_fn));
	return 0;
}

static int
fuzz_slots(void)
{
	uint64_t slots = below(64) == 0 ? EVERY : BIT(below(PCTR_MAXSLOT));
	int error, stop = below(2) == 0;

	error = on_slots(stop ? PCIOCSTOP : PCIOCZERO, slots);
	EXPECT(slots == EVERY || (standing & slots) ? 0 : ENOENT, error);
	if (stop)
		standing &= ~slots;
	return error;
}

static int
fuzz_openbsd(void)
{
	unsigned int n = below(PCTR_NUM), word = random32();
	struct pctrst st;
	int error;

	if ((error = request(PCIOCS0 + n, &word)) == 0) {
		EXPECT(0, word & 0x380000);
		EXPECT(0, request(PCIOCRD, &st));
		standing &= ~BIT(n);
		if (st.pctr_fn[n] != 0)
			standing |= BIT(n);
	}
	return error;
}

/* A wrong size, direction or number, or a right one with a bad pointer. */
static int
fuzz_command(void)
{
	static const unsigned long known[] = {
		PCIOCINFO, PCIOCSELECT, PCIOCREAD, PCIOCZERO, PCIOCSTOP,
		PCIOCRD, PCIOCS0, PCIOCS3
	};
	static char buffer[1 << 14];
	unsigned long cmd = known[below(NITEMS(known))];
	int error;

	if (below(8) == 0) {
		EXPECT(EFAULT, request(cmd, below(2) ? hole - 2 : NULL));
		return EFAULT;
	}
	cmd ^= BIT(below(4) == 0 ? 6 + below(2) : 16 + below(16));
	memset(buffer, UNTOUCHED, 256);
	EXPECT(ENOTTY, error = request(cmd, buffer));
	EXPECT(1, all_bytes(buffer, UNTOUCHED, 256));
	return error;
}

static void
fuzz(void)
{
	const char *calls = getenv("CALLS");
	unsigned long left = calls != NULL ? strtoul(calls, NULL, 10) : 100000;
	uint32_t kind;
	int error;

	random_seed(20270102);
	while (left-- > 0) {
		kind = below(256);
		error = kind < 1 ? fuzz_describe() : kind < 4 ? fuzz_openbsd() :
		    kind < 20 ? fuzz_read() : kind < 40 ? fuzz_slots() :
		    kind < 90 ? fuzz_select() : fuzz_command();
		EXPECT(1, error < (int)NITEMS(outcomes));
		outcomes[error]++;
		absorb(&error, sizeof(error));
	}
	/* The requests got far enough to meet each kind of refusal. */
	EXPECT(1, outcomes[0] && outcomes[EINVAL] && outcomes[EBUSY] &&
	    outcomes[EFAULT] && outcomes[ERANGE] && outcomes[ENOENT]);
	EXPECT(0, on_slots(PCIOCSTOP, EVERY));
	expect_as_found();
	printf("%016" PRIx64 "\n", digest);
}

const struct check fuzz_checks[] = {
	{ "fuzz", fuzz },
	{ NULL, NULL }
};
