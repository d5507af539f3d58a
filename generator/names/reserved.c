/* The names that C, C++, libc and the runtime have taken. */
#include "names/scope.h"

#include <string.h>

/* To C23 and C++23, then the typedefs, which a member of a C++ struct may not hide. */
static const char keywords[] =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t char32_t char8_t "
    "class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit "
    "continue decltype default delete do double dynamic_cast else enum explicit export extern false float "
    "for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq "
    "private protected public register reinterpret_cast requires restrict return short signed sizeof static "
    "static_assert static_cast struct switch template this thread_local throw true try typedef typeid "
    "typename typeof typeof_unqual union unsigned using virtual void volatile wchar_t while xor xor_eq FILE "
    "int16_t int32_t int64_t int8_t size_t uint16_t uint32_t uint64_t uint8_t ";

/* Of ISO C, of common POSIX headers and of compilers. One that takes arguments cannot harm a member. */
static const char macros[] =
    "L_ctermid L_cuserid L_tmpnam P_tmpdir complex d_fileno errno h_addr h_errno i386 imaginary linux "
    "math_errhandling mips noreturn s6_addr s6_addr16 s6_addr32 sa_handler sa_sigaction sched_priority "
    "si_addr si_addr_lsb si_arch si_band si_call_addr si_fd si_int si_lower si_overrun si_pid si_pkey "
    "si_ptr si_status si_stime si_syscall si_timerid si_uid si_upper si_utime si_value "
    "sigev_notify_attributes sigev_notify_function sparc st_atime st_ctime st_mtime stderr stdin stdout sun "
    "unix ACCESSPERMS ALLPERMS BIG_ENDIAN BOOL_MAX BOOL_WIDTH BUFSIZ BYTE_ORDER CLOCKS_PER_SEC CONST "
    "CSIGNAL DEBUG DECIMAL_DIG DEFFILEMODE DELETE DOMAIN E2BIG EACCES EADDRINUSE EADDRNOTAVAIL EADV "
    "EAFNOSUPPORT EAGAIN EALREADY EBADE EBADF EBADFD EBADMSG EBADR EBADRQC EBADSLT EBFONT EBUSY ECANCELED "
    "ECHILD ECHRNG ECOMM ECONNABORTED ECONNREFUSED ECONNRESET EDEADLK EDEADLOCK EDESTADDRREQ EDOM EDOTDOT "
    "EDQUOT EEXIST EFAULT EFBIG EHOSTDOWN EHOSTUNREACH EHWPOISON EIDRM EILSEQ EINPROGRESS EINTR EINVAL EIO "
    "EISCONN EISDIR EISNAM EKEYEXPIRED EKEYREJECTED EKEYREVOKED EL2HLT EL2NSYNC EL3HLT EL3RST ELIBACC "
    "ELIBBAD ELIBEXEC ELIBMAX ELIBSCN ELNRNG ELOOP EMEDIUMTYPE EMFILE EMLINK EMSGSIZE EMULTIHOP "
    "ENAMETOOLONG ENAVAIL ENETDOWN ENETRESET ENETUNREACH ENFILE ENOANO ENOBUFS ENOCSI ENODATA ENODEV ENOENT "
    "ENOEXEC ENOKEY ENOLCK ENOLINK ENOMEDIUM ENOMEM ENOMSG ENONET ENOPKG ENOPROTOOPT ENOSPC ENOSR ENOSTR "
    "ENOSYS ENOTBLK ENOTCONN ENOTDIR ENOTEMPTY ENOTNAM ENOTRECOVERABLE ENOTSOCK ENOTSUP ENOTTY ENOTUNIQ "
    "ENXIO EOF EOPNOTSUPP EOVERFLOW EOWNERDEAD EPERM EPFNOSUPPORT EPIPE EPROTO EPROTONOSUPPORT EPROTOTYPE "
    "ERANGE EREMCHG EREMOTE EREMOTEIO ERESTART ERFKILL EROFS ERROR ESHUTDOWN ESOCKTNOSUPPORT ESPIPE ESRCH "
    "ESRMNT ESTALE ESTRPIPE ETIME ETIMEDOUT ETOOMANYREFS ETXTBSY EUCLEAN EUNATCH EUSERS EWOULDBLOCK EXDEV "
    "EXFULL FALSE FAPPEND FASYNC FFSYNC FILENAME_MAX FIOGETOWN FIOSETOWN FNDELAY FNONBLOCK FOPEN_MAX "
    "HOST_NAME_MAX HOST_NOT_FOUND I IN INFINITY IOV_MAX LINE_MAX LITTLE_ENDIAN LOGIN_NAME_MAX "
    "MATH_ERREXCEPT MATH_ERRNO MAXFLOAT MAXNAMLEN MAX_CANON MAX_INPUT MINSIGSTKSZ NAME_MAX NAN NDEBUG "
    "NFDBITS NGREG NGROUPS_MAX NO_ADDRESS NO_DATA NSIG NULL NZERO ONCE_FLAG_INIT OPTIONAL OUT OVERFLOW "
    "PATH_MAX PDP_ENDIAN PIPE_BUF POLLERR POLLHUP POLLIN POLLMSG POLLNVAL POLLOUT POLLPRI POLLRDBAND "
    "POLLRDHUP POLLRDNORM POLLREMOVE POLLWRBAND POLLWRNORM RAND_MAX R_OK SIGABRT SIGALRM SIGBUS SIGCHLD "
    "SIGCLD SIGCONT SIGFPE SIGHUP SIGILL SIGINT SIGIO SIGIOT SIGKILL SIGPIPE SIGPOLL SIGPROF SIGPWR SIGQUIT "
    "SIGRTMAX SIGRTMIN SIGSEGV SIGSTKFLT SIGSTKSZ SIGSTOP SIGSYS SIGTERM SIGTRAP SIGTSTP SIGTTIN SIGTTOU "
    "SIGURG SIGUSR1 SIGUSR2 SIGVTALRM SIGWINCH SIGXCPU SIGXFSZ SIOCATMARK SIOCGPGRP SIOCSPGRP SIZE_MAX "
    "SIZE_WIDTH SNAN SNANF SNANF128 SNANF32 SNANF32X SNANF64 SNANF64X SNANL SOMAXCONN SSIZE_MAX "
    "STDERR_FILENO STDIN_FILENO STDOUT_FILENO TIMER_ABSTIME TIME_UTC TMP_MAX TRUE TRY_AGAIN "
    "TSS_DTOR_ITERATIONS UNDERFLOW VOID WCONTINUED WCOREFLAG WEOF WEXITED WIN32 WIN64 WINNT WNOHANG WNOWAIT "
    "WORD_BIT WSTOPPED WUNTRACED W_OK X_OK ";

/* WORD_* stands for one more word, and WORD_** for any number. */
static const char macro_families[] =
    "AF_* AI_* ATOMIC_** AT_** CHAR_* CLOCK_** DBL_** EAI_* EXIT_* FD_* FE_** FLT_** FP_** F_** HUGE_** "
    "INADDR_** INT16_* INT32_* INT64_* INT8_* INTMAX_* INTPTR_* INT_** IPPROTO_* IPV6_** LC_** LDBL_** "
    "LLONG_* LOCK_* LOG_* LONG_* MADV_* MAP_* MB_** MSG_* M_** NI_* NL_* O_* PF_* POSIX_** PROT_* "
    "PTHREAD_** PTRDIFF_* RENAME_* RTLD_** SA_* SCHAR_* SCHED_* SEEK_* SHRT_* SIG_** SOCK_* SOL_* SO_* S_* "
    "UCHAR_* UINT16_* UINT32_* UINT64_* UINT8_* UINTMAX_* UINTPTR_* UINT_** ULLONG_* ULONG_* USHRT_* "
    "WCHAR_* WINT_* ";

/* Headers that programs or libc itself include, libc's structs, and the runtime's. */
static const char library_names[] =
    "alloca assert complex ctype dirent dlfcn endian errno fcntl features fenv float inttypes iso646 limits "
    "locale math netdb poll pthread sched setjmp signal stdalign stdarg stdatomic stdbit stdbool stdckdint "
    "stddef stdint stdio stdlib stdnoreturn string strings syslog termios tgmath threads time uchar unistd "
    "wchar wctype aio flock iovec itimerspec lconv linger rusage sigaction sigevent sockaddr stat std "
    "timespec timeval timex timezone tm tenon tenon_check tenon_definition tenon_dialect tenon_json "
    "tenon_list tenon_member tenon_memory tenon_nothing tenon_parser tenon_protocol tenon_route tenon_stage "
    "tenon_status tenon_string tenon_type tenon_violation ";

static void add_words(struct arena *arena, struct table *table, const char *words)
{
    for (size_t size; *words; words += size + 1) {
        size = strcspn(words, " ");
        table_put(arena, table, words, size, words);
    }
}

const struct table *reserved_words(struct arena *arena)
{
    struct table *words = NEW(arena, struct table);

    add_words(arena, words, keywords);
    add_words(arena, words, macros);
    add_words(arena, words, macro_families);
    return words;
}

static bool is_in_family(const struct table *words, const char *name)
{
    char family[16];
    size_t size = strcspn(name, "_");

    if (!name[size] || size + strlen("_**") >= sizeof family || name[strlen(name) - 1] == '_')
        return false;
    snprintf(family, sizeof family, "%.*s_**", (int)size, name);
    return table_get(words, family, size + 3) ||
           (!strchr(name + size + 1, '_') && table_get(words, family, size + 2));
}

/* Such as PRId64. */
static bool is_format_macro(const char *name)
{
    return (strncmp(name, "PRI", 3) == 0 || strncmp(name, "SCN", 3) == 0) && name[3] &&
           strchr("bdiouxX", name[3]);
}

bool is_reserved_word(const struct table *words, const char *name)
{
    return table_get(words, name, strlen(name)) || is_in_family(words, name) || is_format_macro(name);
}

bool is_library_name(struct arena *arena, const char *name)
{
    struct table names = {0};

    add_words(arena, &names, library_names);
    return table_get(&names, name, strlen(name)) != NULL;
}
