/* The exact score of a Connect Four position. twin.py is the same search in Python, and docs/solver.md
 * explains both. With SEARCH_ONLY defined, the file needs no Python.
 *
 * A set of cells has one byte for each column, with the bottom row in the lowest bit. `own` is the discs of
 * the side to move, `taken` all discs, `ply` their number. A side that wins with its n-th disc scores 22 - n.
 */
#ifndef SEARCH_ONLY
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#endif
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Counting bits takes one instruction on every PC since 2008. On an older one the module refuses to load. */
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__)
#pragma GCC target("popcnt")
#define RUNS_HERE __builtin_cpu_supports("popcnt")
#else
#define RUNS_HERE 1
#endif

typedef uint64_t Cells;

#define BOTTOM UINT64_C(0x01010101010101)
#define BOARD (BOTTOM * 0x3f)
#define ODD_ROWS (BOTTOM * 0x15) /* the first, third and fifth */
#define EVEN_ROWS (BOTTOM * 0x2a)
#define TOP_ROW (BOTTOM << 5)
#define MIDDLE_COLUMNS UINT64_C(0x3f3f3f0000)

enum { UP = 1, FALLING = 7, ACROSS = 8, RISING = 9 }; /* from one cell of a line to the next */
enum { BEYOND = 64 };                                 /* more than any score */
enum { OPENING_PLIES = 8, BOOK_PLY = 12, RECORD_BYTES = 5, TABLE_BITS = 20 };

typedef struct {
    const uint8_t *records;
    size_t count;
} Book;

typedef struct {
    uint64_t *table; /* 2^TABLE_BITS entries, zero at first */
    Book opening, book;
    const volatile uint8_t *cancelled;
    uint64_t nodes;
    Cells killers[42]; /* for each ply, the move that last proved good enough */
} Search;

/* ---- Cells ---- */

#ifdef __GNUC__
#define prefetch(address) __builtin_prefetch(address)
#else
#define prefetch(address) ((void)0)
#endif

/* Compilers recognise this, and use the processor's own instruction. */
static inline int count(Cells cells) {
    cells -= cells >> 1 & UINT64_C(0x5555555555555555);
    cells = (cells & UINT64_C(0x3333333333333333)) + (cells >> 2 & UINT64_C(0x3333333333333333));
    cells = (cells + (cells >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (int)(cells * UINT64_C(0x0101010101010101) >> 56);
}

static inline Cells first(Cells cells) { return cells & (0 - cells); }
static inline Cells playable(Cells taken) { return (taken + BOTTOM) & BOARD; }
static inline Cells columns_of(Cells cells) { return ((cells + BOARD) >> 6 & BOTTOM) * 0x3f; }

/* In each column, the lowest of these cells and all above it. */
static inline Cells upwards(Cells cells) { return (cells | ~((cells | BOTTOM << 7) - BOTTOM)) & BOARD; }

/* The cells that make a line of four with three of the discs. */
static inline Cells gaps(Cells discs, int step) {
    Cells pairs = discs & discs >> step, thirds = discs >> 3 * step | discs << step;
    return (pairs >> step & thirds) | (pairs & thirds) << 2 * step;
}

/* The empty cells that would complete a four. */
static inline Cells threats(Cells discs, Cells taken) {
    Cells on_top = discs << 1 & discs << 2 & discs << 3;
    return (on_top | gaps(discs, FALLING) | gaps(discs, ACROSS) | gaps(discs, RISING)) & (BOARD ^ taken);
}

/* The moves after which the opponent, whose threats are `danger`, cannot win at once. */
static inline Cells safe_moves(Cells taken, Cells danger) {
    Cells moves = playable(taken), forced = moves & danger;
    if (forced) moves = forced == first(forced) ? forced : 0;
    return moves & ~(danger >> 1);
}

/* The first cell of each line that lies wholly in `cells`. */
static inline Cells fours(Cells cells, int step) {
    Cells pairs = cells & cells >> step;
    return pairs & pairs >> 2 * step;
}

static inline bool spans_four(Cells cells) {
    return (fours(cells, FALLING) | fours(cells, ACROSS) | fours(cells, RISING)) != 0;
}

/* One bit for each of the 48 lines that are not upright, set if the line lies wholly in `cells`. */
static inline uint64_t lines_in(Cells cells) {
    return fours(cells, ACROSS) | (fours(cells, FALLING) | fours(cells, RISING)) << 32;
}

static inline uint64_t lines_touching(Cells cells) { return lines_in(BOARD) ^ lines_in(BOARD ^ cells); }

/* ---- Bounds without search ---- */

/* An upper bound on the mover's score, if one below `target` follows from this plan of the opponent: pair the
 * empty cells of each column, and answer each move with the cell above it. Playable cells that are left over
 * are paired with each other. `danger` is the opponent's threats. */
static inline int follow_up_bound(Cells own, Cells taken, Cells danger, int ply, int target) {
    Cells other = own ^ taken, moves = playable(taken), waiting = danger & ~moves;

    /* The answers fall on the even rows. In a column with a threat on an odd row they can fall on the odd
     * rows instead, as the top cell is then never reached. An even number of cells must be left over. */
    Cells odd = waiting & ~(upwards(waiting) << 1) & ODD_ROWS;
    if ((count(odd) ^ ply) & 1) {
        if (!(waiting & ODD_ROWS)) return BEYOND;
        Cells high = odd & BOTTOM << 4;
        odd ^= first(high ? high : odd ? odd : waiting & ODD_ROWS);
    }
    Cells rows = EVEN_ROWS ^ columns_of(odd);
    Cells answers = rows & ~(taken | moves), left_over = rows & moves;

    /* The mover must in the end play beneath a threat. The more cells are empty then, the worse the loss. */
    Cells unreached = upwards(waiting & answers);
    int bound = -(count(unreached) + count(unreached & TOP_ROW)) / 2;
    if (bound >= target) {
        /* A four that the answers have yet to make counts as one more threat, on its highest row. */
        static const Cells LOW_ENOUGH[] = {BOARD, BOTTOM * 0x0f, BOTTOM * 0x03};
        if (bound - target > 2) return BEYOND;
        Cells in_time = answers & ~columns_of(unreached) & LOW_ENOUGH[bound - target];
        if (!spans_four(other | in_time)) return BEYOND;
        bound = target - 1;
    }

    /* The plan holds if it spoils each four that the mover could make of the remaining cells. */
    Cells reach = BOARD & ~(other | answers | unreached);
    if (fours(reach, UP)) return BEYOND;
    for (int step = FALLING; step <= RISING; step++) {
        for (Cells starts = fours(reach, step); starts; starts &= starts - 1) {
            Cells line = first(starts) | first(starts) << step;
            line |= line << 2 * step;
            Cells beneath = line - (columns_of(line) & BOTTOM);
            if (spans_four(other | (answers & beneath))) continue; /* the opponent's four comes first */
            Cells one = first(line & left_over), another = first((line & left_over) ^ one);
            if (!another) return BEYOND;
            left_over ^= one | another; /* as a pair, the mover gets only one of them */
        }
    }
    return bound;
}

/* ---- The books ---- */

/* Column by column from the bottom: 10 for an own disc, 11 for another, 0 to end the column. The sign bit is
 * flipped, since the records are sorted as signed numbers. */
static uint32_t book_key(Cells own, Cells taken, int ply, bool mirrored) {
    uint32_t key = 0;
    for (int column = 0; column < 7; column++, key <<= 1)
        for (Cells cell = (Cells)1 << 8 * (mirrored ? 6 - column : column); cell & taken; cell <<= 1)
            key = key << 2 | (cell & own ? 2u : 3u);
    return key << (25 - 2 * ply) ^ 0x80000000u;
}

/* The value is a signed byte: 100 less the plies to the end, negated for a loss, or 0 for a draw. */
static int book_score(int value, int ply) {
    if (value == 0) return 0;
    return value < 128 ? (value - 56 - ply) / 2 : -((256 - value - 56 - ply) / 2);
}

/* The score, or BEYOND if no book has the position. */
static int look_up(const Search *s, Cells own, Cells taken, int ply) {
    if (ply > OPENING_PLIES && ply != BOOK_PLY) return BEYOND;
    const Book *book = ply == BOOK_PLY ? &s->book : &s->opening;
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        uint32_t key = book_key(own, taken, ply, mirrored);
        for (size_t low = 0, high = book->count; low < high;) {
            size_t middle = (low + high) / 2;
            const uint8_t *at = book->records + middle * RECORD_BYTES;
            uint32_t found = (uint32_t)(at[0] ^ 0x80) << 24 | (uint32_t)(at[1] << 16 | at[2] << 8 | at[3]);
            if (found == key) return book_score(at[4], ply);
            if (found < key) low = middle + 1;
            else high = middle;
        }
    }
    return BEYOND;
}

/* ---- The table of known bounds ----
 * An entry has 40 bits of the hash, and a byte each for the effort, the lower and the upper bound. The hash
 * is one-to-one and the place gives its other bits, so no two positions are ever confused. */

static inline uint64_t hash_of(Cells own, Cells taken) {
    return (own + taken) * UINT64_C(0x9e3779b97f4a7c15) << 8;
}

static inline uint64_t *pair_for(const Search *s, uint64_t hash) {
    return s->table + 2 * (hash >> (65 - TABLE_BITS));
}

static inline bool holds(uint64_t entry, uint64_t hash) { return (entry ^ hash << 16) >> 24 == 0; }
static inline int at_least(uint64_t entry) { return (int)(entry >> 8 & 0xff) - BEYOND; }
static inline int at_most(uint64_t entry) { return BEYOND - (int)(entry & 0xff); }

static inline uint64_t recall(const Search *s, uint64_t hash) {
    const uint64_t *pair = pair_for(s, hash);
    uint64_t costly = pair[0], recent = pair[1];
    return holds(costly, hash) ? costly : holds(recent, hash) ? recent : 0;
}

static inline void remember(Search *s, uint64_t hash, int least, int most, uint64_t nodes) {
    uint64_t *pair = pair_for(s, hash), effort = nodes < 255 ? nodes : 255;
    uint64_t entry = hash << 16 | effort << 16 | (uint64_t)((least + BEYOND) << 8 | (BEYOND - most));
    if (holds(pair[0], hash)) {
        pair[0] = entry;
    } else if (effort >= (pair[0] >> 16 & 0xff)) {
        pair[1] = pair[0];
        pair[0] = entry;
    } else {
        pair[1] = entry;
    }
}

/* ---- Search ---- */

typedef struct {
    Cells cell, threats, replies;
    int promise;
} Move;

static inline Move try_move(Cells own, Cells taken, Cells cell) {
    Cells made = threats(own | cell, taken | cell);
    return (Move){cell, made, safe_moves(taken | cell, made), 0};
}

/* For a short question, trying everything is quicker than being clever. These two ask whether one of the safe
 * moves forces a four within so many more discs, or prevents that. The board must have room for them all. */
static bool holds_out(Cells own, Cells taken, Cells safe, int discs);

static inline bool wins_within(Cells own, Cells taken, Cells safe, int discs) {
    for (; safe; safe &= safe - 1) {
        Move move = try_move(own, taken, first(safe));
        if (!move.replies) return true;
        if (discs > 2 && !holds_out(own ^ taken, taken | move.cell, move.replies, discs - 1)) return true;
    }
    return false;
}

static bool holds_out(Cells own, Cells taken, Cells safe, int discs) {
    for (; safe; safe &= safe - 1) {
        Move move = try_move(own, taken, first(safe));
        if (!wins_within(own ^ taken, taken | move.cell, move.replies, discs)) return true;
    }
    return false;
}

/* Sorts the moves so that those most likely to settle the question come first. */
static inline void order(Move *moves, int number, Cells own, Cells taken, int ply, Cells killer) {
    Cells good_rows = ply & 1 ? EVEN_ROWS : ODD_ROWS;
    uint64_t begun = lines_touching(own) ^ lines_touching(own ^ taken); /* by one side only */
    for (int sorted = 0; sorted < number; sorted++) {
        Move move = moves[sorted];
        Cells next = playable(taken | move.cell), waiting = move.threats & ~next;
        move.promise = 40 * ((move.threats & next) != 0)                /* forces the reply */
                       + 24 * count(waiting)                            /* threats for later */
                       + 24 * ((waiting & good_rows) != 0)              /* one that follow-up makes good */
                       + 15 * (move.cell == killer)                     /* worked in a like position */
                       + 4 * count(lines_touching(move.cell) & begun)   /* builds or spoils lines */
                       + 5 * ((move.cell & MIDDLE_COLUMNS) != 0);
        int place = sorted;
        for (; place && moves[place - 1].promise < move.promise; place--) moves[place] = moves[place - 1];
        moves[place] = move;
    }
}

/* Whether the score reaches `target`: the result is a lower bound if it does, and an upper bound if not. The
 * mover cannot win at once, and `safe` is not empty. After a cancellation the result means nothing. */
static int search(Search *s, Cells own, Cells taken, Cells safe, int ply, int target) {
    if (ply >= 40) return 0;
    int worst = -(40 - ply) / 2, best = (41 - ply) / 2;
    if (worst >= target) return worst;
    if (best < target) return best;
    if (target > 0 && best - target < 2) return target - !wins_within(own, taken, safe, best - target + 2);
    if (target <= 0 && target - worst <= 2) return target - !holds_out(own, taken, safe, target - worst + 1);
    int booked = ply <= BOOK_PLY ? look_up(s, own, taken, ply) : BEYOND;
    if (booked != BEYOND) return booked;

    Cells other = own ^ taken;
    if (safe == first(safe)) { /* A forced move is not worth a place in the table. */
        Move move = try_move(own, taken, safe);
        if (!move.replies) return best;
        int bound = -follow_up_bound(other, taken | safe, move.threats, ply + 1, 1 - target);
        return bound >= target ? bound : -search(s, other, taken | safe, move.replies, ply + 1, 1 - target);
    }

    uint64_t hash = hash_of(own, taken), known = recall(s, hash), start = s->nodes++;
    if (at_least(known) >= target) return at_least(known);
    if (at_most(known) < target) return at_most(known);

    /* Before going deeper anywhere, see whether a move is good enough at a glance. */
    Move moves[7];
    int number = 0, open = 0, score = worst;
    for (; safe && score < target; safe &= safe - 1) {
        prefetch(pair_for(s, hash_of(other, taken | first(safe))));
        Move move = moves[number++] = try_move(own, taken, first(safe));
        if (!move.replies) return best;
        int bound = -follow_up_bound(other, taken | move.cell, move.threats, ply + 1, 1 - target);
        if (bound > score) score = bound;
    }
    for (int i = 0; i < number && score < target; i++) {
        uint64_t after = recall(s, hash_of(other, taken | moves[i].cell));
        if (-at_most(after) >= target) score = -at_most(after);
        else if (-at_least(after) >= target) moves[open++] = moves[i];
        else if (-at_least(after) > score) score = -at_least(after);
    }

    if (score < target && open > 1) order(moves, open, own, taken, ply, s->killers[ply]);
    for (int i = 0; i < open && score < target; i++) {
        int found = -search(s, other, taken | moves[i].cell, moves[i].replies, ply + 1, 1 - target);
        if (*s->cancelled) return 0;
        if (found >= target) s->killers[ply] = moves[i].cell;
        if (found > score) score = found;
    }
    if (score >= target) remember(s, hash, score, at_most(known), s->nodes - start);
    else remember(s, hash, at_least(known), score, s->nodes - start);
    return score;
}

/* The score of an unfinished game, clamped to `low` and `high`. The nearer they are, the less is searched. */
static int score_between(Search *s, Cells own, Cells taken, int low, int high) {
    int ply = count(taken), score = 0;
    Cells safe = safe_moves(taken, threats(own ^ taken, taken));
    if (threats(own, taken) & playable(taken)) {
        score = (43 - ply) / 2;
    } else if (!safe) {
        score = -(42 - ply) / 2;
    } else {
        int least = low, most = high;
        while (least < most && !*s->cancelled) {
            int target = score <= least ? least + 1 : score > most ? most : score;
            score = search(s, own, taken, safe, ply, target);
            if (score >= target) least = score;
            else most = score;
        }
        score = least;
    }
    return score < low ? low : score > high ? high : score;
}

#ifndef SEARCH_ONLY

static PyObject *python_score_between(PyObject *module, PyObject *args) {
    Py_buffer table, opening, book, flag;
    unsigned long long own, taken;
    int low, high, score;
    PyObject *result = NULL;
    (void)module;
    if (!PyArg_ParseTuple(args, "w*y*y*y*KKii", &table, &opening, &book, &flag, &own, &taken, &low, &high))
        return NULL;
    if (table.len != 8 << TABLE_BITS || (uintptr_t)table.buf % 8 || flag.len < 1) {
        PyErr_SetString(PyExc_ValueError, "the table or the flag has the wrong size or alignment");
    } else if ((own & ~taken) || (taken & ~BOARD) || (taken & (taken + BOTTOM))) {
        PyErr_SetString(PyExc_ValueError, "the discs are not a position");
    } else if (low <= -BEYOND || low > high || high >= BEYOND) {
        PyErr_SetString(PyExc_ValueError, "the limits are not a range of scores");
    } else {
        Search s = {table.buf, {opening.buf, (size_t)opening.len / RECORD_BYTES},
                    {book.buf, (size_t)book.len / RECORD_BYTES}, flag.buf, 0, {0}};
        Py_BEGIN_ALLOW_THREADS
        score = score_between(&s, own, taken, low, high);
        Py_END_ALLOW_THREADS
        result = PyLong_FromLong(score);
    }
    PyBuffer_Release(&table);
    PyBuffer_Release(&opening);
    PyBuffer_Release(&book);
    PyBuffer_Release(&flag);
    return result;
}

static PyMethodDef METHODS[] = {{"score_between", python_score_between, METH_VARARGS, NULL}, {0}};
static PyModuleDef MODULE = {PyModuleDef_HEAD_INIT, .m_name = "_native", .m_methods = METHODS};

PyMODINIT_FUNC PyInit__native(void) {
    return RUNS_HERE ? PyModuleDef_Init(&MODULE) : PyErr_Format(PyExc_ImportError, "no popcnt");
}

#endif
