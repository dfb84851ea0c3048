/* SPDX-License-Identifier: ISC */

/*
 * The contract between the core and an operating system.  Errors are positive
 * errno values.  In a kernel, the attachment's build supplies the fixed-width
 * types, errno values, memset, memcpy and memcmp, and the ioctl macros.
 */

#ifndef _DEV_PCTR_OS_H_
#define _DEV_PCTR_OS_H_

#include "pctr_family.h"

/* An index known to be below size, kept so under speculation too. */
#ifndef pctr_os_index
#define pctr_os_index(index, size)	(index)
#endif

/* The core.  All of these may sleep, and take the lock themselves. */

int		pctr_attach(uint32_t);		/* highest CPU, plus one */
void		pctr_halt(void);		/* stop every slot */
void		pctr_detach(void);		/* once no call can follow */

/* A CPU must be able to run calls from the start of up to the end of down. */
void		pctr_cpu_up(uint32_t);
void		pctr_cpu_down(uint32_t);
void		pctr_poll(void);

/* The argument is in kernel memory, and is copied out on failure too. */
int		pctr_ioctl(unsigned long, void *, int);
#define PCTR_WRITABLE	0x1			/* the descriptor */
#define PCTR_PRIVILEGED	0x2			/* the caller */

/*
 * The last CPU is about to lose its registers (1), or has just done so (0).
 * Call it there, with interrupts off and user processes frozen; it takes no
 * lock.
 */
void		pctr_sleep(uint32_t, int);

/* The attachment. */

void		pctr_os_lock(void);
void		pctr_os_unlock(void);
void	       *pctr_os_alloc(size_t);		/* zeroed */
void		pctr_os_free(void *);
int		pctr_os_copyin(uint64_t, void *, size_t);
int		pctr_os_copyout(const void *, uint64_t, size_t);
uint64_t	pctr_os_nanotime(void);		/* may lag by a clock tick */
uint64_t	pctr_os_tsc(void);

/* Call pctr_poll() once, in about this many milliseconds; 0 cancels. */
void		pctr_os_schedule(uint32_t);

/* Keep every other user off the PMU.  0, or a PCTR_WHY_ value. */
uint32_t	pctr_os_reserve(const struct pctr_bank *);
void		pctr_os_release(const struct pctr_bank *);

/* Run a function on a CPU with interrupts off, and wait for it. */
void		pctr_os_run(uint32_t, void (*)(void *), void *);

/* Likewise pctr_cpu_fold(), at once wherever pctr_cpu_counting() is true. */
void		pctr_os_fold(void);
int		pctr_cpu_counting(uint32_t);
void		pctr_cpu_fold(uint32_t);

/* The current CPU. */
extern const struct pctr_bus pctr_os_bus;
uint64_t	pctr_os_rdpmc(uint32_t);

#endif /* _DEV_PCTR_OS_H_ */
