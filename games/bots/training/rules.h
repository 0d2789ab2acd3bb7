/* The Ludo rules again, for self-play. The tests play them beside games/rules, action for action. */

#include <stdint.h>
#include <string.h>

enum { MAX_SEATS = 6, MAX_PIECES = 4, MAX_MOVES = 8, MAX_POSITIONS = 84, BASE = -1, ENDLESS_SIXES = 64 };
enum { CANCEL, SEND_BACK, PLAY_ON };
enum { NO_CUP, REROLL, LOSE_TURN };

typedef struct {
    int32_t seats, sides, pieces, start_out, dice, track, home;
    int32_t enters_on_one, holds_sixes, three_sixes, blocks, bounce, must_capture, capture_roll, home_roll, cup;
    int32_t start[MAX_SEATS];
    /* These three are indexed by position + 1. */
    int32_t safe[MAX_POSITIONS], square[MAX_POSITIONS];
    float progress[MAX_POSITIONS];
    const uint8_t *gap; /* Features.gap */
} Rules;

typedef struct {
    int8_t at[MAX_SEATS][MAX_PIECES];
    int8_t last_moved[MAX_SEATS];
    int8_t rolls[7]; /* how many of each face are held */
    int8_t held, turn, moving, sixes, extra;
    int8_t placed; /* a bit for each side that has finished */
} State;

typedef struct { int8_t piece, die; } Move;

static inline int on_track(const Rules *r, int at) { return at >= 0 && at <= r->track - 2; }

static inline int opposed(const Rules *r, int seat, int other) {
    return seat != other && seat != other + r->sides && other != seat + r->sides;
}

/* A position on the track, as another seat's progress. */
static inline int seen_by(const Rules *r, int other, int seat, int at) {
    int there = r->start[seat] + at - r->start[other];
    return there < 0 ? there + r->track : there >= r->track ? there - r->track : there;
}

static inline int count_at(const Rules *r, const State *s, int seat, int at) {
    int count = 0;
    for (int piece = 0; piece < r->pieces; piece++) count += s->at[seat][piece] == at;
    return count;
}

static inline int finished(const Rules *r, const State *s, int seat) {
    return count_at(r, s, seat, r->home) == r->pieces;
}

/* Where a roll leaves a piece, or BASE if it cannot be played. */
static int landing(const Rules *r, int at, int die) {
    if (at == BASE) return die == 6 || (die == 1 && r->enters_on_one) ? 0 : BASE;
    if (at + die <= r->home) return at + die;
    return r->bounce && at != r->home ? 2 * r->home - at - die : BASE;
}

static int walled(const Rules *r, const State *s, int at, int die) {
    int reach = at == BASE ? 0 : at + die;
    for (int other = 0; other < r->seats; other++) {
        if (!opposed(r, s->turn, other)) continue;
        for (int piece = 1; piece < r->pieces; piece++) {
            int theirs = s->at[other][piece];
            if (!on_track(r, theirs)) continue;
            int wall = seen_by(r, s->turn, other, theirs);
            if (at < wall && wall <= reach && on_track(r, wall) && count_at(r, s, other, theirs) > 1) return 1;
        }
    }
    return 0;
}

/* Moves a piece of the seat to act, and tells whether it captured. */
static int place(const Rules *r, State *s, Move move) {
    int to = s->at[s->turn][move.piece] = landing(r, s->at[s->turn][move.piece], move.die), captured = 0;
    if (!on_track(r, to) || r->safe[to + 1]) return 0;
    for (int other = 0; other < r->seats; other++) {
        int there = seen_by(r, other, s->turn, to);
        if (!opposed(r, s->turn, other) || !on_track(r, there)) continue;
        for (int piece = 0; piece < r->pieces; piece++)
            if (s->at[other][piece] == there) s->at[other][piece] = BASE, captured = 1;
    }
    return captured;
}

int legal_moves(const Rules *r, const State *s, Move *moves) {
    int count = 0, captures = 0, lowest = r->dice == 1 && s->rolls[6] ? 6 : 1;
    for (int piece = 0; piece < r->pieces; piece++)
        for (int die = lowest, at = s->at[s->turn][piece]; die <= 6; die++)
            if (s->rolls[die] && landing(r, at, die) != BASE && !(r->blocks && walled(r, s, at, die)))
                moves[count++] = (Move){piece, die};
    for (int i = 0; r->must_capture && i < count; i++) {
        State trial = *s;
        if (place(r, &trial, moves[i])) moves[captures++] = moves[i];
    }
    return captures ? captures : count;
}

static void pass_turn(const Rules *r, State *s) {
    do s->turn = (s->turn + 1) % r->seats;
    while (finished(r, s, s->turn));
    memset(s->rolls, 0, sizeof s->rolls);
    s->held = s->moving = s->sixes = s->extra = 0;
}

static void play_held(const Rules *r, State *s) {
    Move moves[MAX_MOVES];
    s->moving = 1;
    if (!legal_moves(r, s, moves)) pass_turn(r, s);
}

static int can_play_sixes(const Rules *r, const State *s, int count) {
    Move moves[MAX_MOVES];
    int choices = legal_moves(r, s, moves);
    for (int i = 0; i < choices; i++) {
        State next = *s;
        place(r, &next, moves[i]);
        if (count == 1 || can_play_sixes(r, &next, count - 1)) return 1;
    }
    return 0;
}

void begin(const Rules *r, State *s, int first) {
    *s = (State){.turn = first};
    memset(s->last_moved, -1, sizeof s->last_moved);
    for (int seat = 0; seat < r->seats; seat++)
        for (int piece = r->start_out; piece < r->pieces; piece++) s->at[seat][piece] = BASE;
}

/* A first die of 0 left the board. The second is ignored unless the rules have two. */
void play_throw(const Rules *r, State *s, int first, int second) {
    if (!first) {
        if (r->cup == LOSE_TURN) pass_turn(r, s);
        return;
    }
    s->rolls[first]++;
    if (r->dice == 2) s->rolls[second]++;
    s->held += r->dice;
    int six = first == 6 && (r->dice == 1 || second == 6);
    s->sixes = six ? s->sixes + 1 : 0;
    s->extra = six && !r->holds_sixes;
    if (s->sixes == 3 && r->three_sixes != PLAY_ON) {
        int piece = s->last_moved[s->turn];
        if (piece >= 0 && s->at[s->turn][piece] != r->home) s->at[s->turn][piece] = BASE;
        pass_turn(r, s);
    } else if (!(six && r->holds_sixes && can_play_sixes(r, s, s->held < ENDLESS_SIXES ? s->held : ENDLESS_SIXES))) {
        play_held(r, s);
    }
}

void play_move(const Rules *r, State *s, Move move) {
    int seat = s->turn, captured = place(r, s, move);
    if (r->three_sixes == SEND_BACK) s->last_moved[seat] = move.piece;
    if (finished(r, s, seat)) {
        if (finished(r, s, (seat + r->sides) % r->seats)) s->placed |= 1 << seat % r->sides;
        pass_turn(r, s);
        return;
    }
    s->extra |= (captured && r->capture_roll) || (s->at[seat][move.piece] == r->home && r->home_roll);
    s->rolls[move.die]--;
    if (--s->held) play_held(r, s);
    else if (s->extra) s->moving = s->extra = 0;
    else pass_turn(r, s);
}
