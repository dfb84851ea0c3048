/* SPDX-License-Identifier: ISC */

/* A program of MILLIONS million instructions, and a few to start and exit. */

#define TURNS	(MILLIONS * 500000)

	.text
	.globl	_start
_start:
#if defined(__x86_64__)
	mov	$TURNS, %ecx
1:	dec	%ecx
	jnz	1b
	mov	$60, %eax
	xor	%edi, %edi
	syscall
#elif defined(__aarch64__)
	ldr	x0, =TURNS
1:	subs	x0, x0, 1
	b.ne	1b
	mov	x8, 93
	svc	0
#elif defined(__powerpc64__)
	.abiversion 2
	lis	3, TURNS@h
	ori	3, 3, TURNS@l
1:	addic.	3, 3, -1
	bne	1b
	li	0, 1
	sc
#endif
