// The stepping kernel. Included by kernels.cpp, once a target; layout.hpp explains the storage.
//
// A run takes all of a pass's generations in one sweep down its rows, in a ring of scratch rows
// that stays in cache. Stepping is in place: a row's next generation overwrites the row above it,
// which nothing needs any more. So after g generations, the run's row r is in slot r + depth - g.
//
// The sweep loads a chunk of rows that fits in L1, then takes every generation as far down as its
// input allows, which is two slots short of the generation before. Each generation therefore finds
// all but two of its rows in L1. The rows above and below the run that it depends on are stepped
// too, one fewer on each side every generation, so runs need no locks and meet once a pass.

template <Wiring wiring>
class RowStepper {
public:
    explicit RowStepper(const CompiledRule::Phase& phase) : gates_(phase) {}

    /// `upper` and `lower` each hold two rows. Writes the next generation of the middle two
    /// over `upper`.
    HWY_INLINE void stepRows(std::uint64_t* upper, const std::uint64_t* lower, Coord rowWords) {
        constexpr Coord next = Word::lanes;
        Rows rows{upper, upper + rowWords, lower, lower + rowWords};
        Column before = columnAt(rows, rowWords - next, [](Word w) HWY_ATTR { return w << 1; });
        Column pastEnd = columnAt(rows, 0, [](Word w) HWY_ATTR { return w >> 1; });
        Column a = columnAt(rows, 0);
        Coord at = 0;
        const auto stepTwo = [&]() HWY_ATTR {
            Column b = columnAt(rows, at + next);
            Column after = columnAt(rows, at + 2 * next);
            stepColumns<true>(rows, at, before, a, b, after);
            before = b;
            a = after;
            return at + 2 * next;
        };
        // Taken twice a turn, the columns come back to their registers with no copying.
        while (at + 4 * next < rowWords) {
            at = stepTwo();
            at = stepTwo();
        }
        if (at + 2 * next < rowWords) at = stepTwo();
        if (at + next < rowWords) {
            stepColumns<true>(rows, at, before, a, columnAt(rows, at + next), pastEnd);
        } else {
            stepColumns<false>(rows, at, before, a, pastEnd, pastEnd);
        }
    }

private:
    using Gates = Circuit<wiring>;
    using Line = typename Gates::Line;

    struct Rows {
        std::uint64_t* first;
        std::uint64_t* second;
        const std::uint64_t* third;
        const std::uint64_t* fourth;
    };
    /// The vertical lines through one vector of each of the two rows being stepped.
    struct Column {
        Line upper;
        Line lower;
    };

    template <class Shift = std::identity>
    HWY_INLINE Column columnAt(const Rows& rows, Coord at, Shift shift = {}) {
        Word second = Word::loadOnce(rows.second + at);
        Word third = Word::loadOnce(rows.third + at);
        // The lower line is summed from the bottom up, so that its gates overwrite the row that
        // the upper line does not need.
        Line lower = Gates::makeLine(Word::loadOnce(rows.fourth + at), third, second);
        std::swap(lower.before, lower.after);
        return {
            Gates::mapped(Gates::makeLine(Word::loadOnce(rows.first + at), second, third), shift),
            Gates::mapped(lower, shift)};
    }

    template <bool Both>
    HWY_INLINE void stepColumns(const Rows& rows, Coord at, const Column& before, const Column& a,
                                const Column& b, const Column& after) {
        stepPair<Both>(rows.first + at, before.upper, a.upper, b.upper, after.upper);
        stepPair<Both>(rows.second + at, before.lower, a.lower, b.lower, after.lower);
    }

    template <bool Both>
    HWY_INLINE void stepPair(std::uint64_t* to, const Line& before, const Line& a, const Line& b,
                             const Line& after) {
        auto [first, second] = gates_.next(before, a, b, after);
        first.store(to);
        if (Both) second.store(to + Word::lanes);
    }

    Gates gates_;
};

/// Moves one strip's rows between storage and scratch, adding and removing the margins.
class StripCopier {
public:
    StripCopier(const Pass& pass, Coord strip) : pass_(pass), layout_(pass.layout), strip_(strip) {
        const Coord left = layout_.neighbourOf(strip, -1);
        const Coord right = layout_.neighbourOf(strip, 1);
        const Coord count = layout_.rowVectors;
        const Coord begin = layout_.margin;
        const Coord end = begin + layout_.widthOf(strip);
        // Position p here is position p + distance in the neighbour.
        const auto borrow = [&](Coord i, Coord from, Coord distance, std::uint64_t mask) {
            if (from < 0 || mask == 0) return Borrowed{i * Word::lanes, 0, 0};
            return Borrowed{
                layout_.offsetOf(from - strip, 0) + floorMod(i + distance, count) * Word::lanes,
                std::abs(floorDiv(i + distance, count)), mask};
        };
        for (Coord i = 0; i < count; ++i) {
            vectors_[i] = {borrow(i, left, layout_.widthOf(left), layout_.maskOf(i, 0, begin)),
                           borrow(i, right, begin - end, layout_.maskOf(i, end, end + begin)),
                           layout_.maskOf(i, begin, end)};
        }
    }

    /// `row` may lie above or below the bands.
    HWY_INLINE void load(Coord row, std::uint64_t* to) const {
        if (row < 0 || !isInEveryBand(row)) return loadAcrossBands(row, to);
        loadVectors(pass_.source + layout_.offsetOf(strip_, row), to);
    }

    HWY_INLINE void store(const std::uint64_t* from, Coord row) const {
        std::uint64_t* to = pass_.target + layout_.offsetOf(strip_, row);
        for (Coord i = 0; i < layout_.rowVectors; ++i) {
            (Word::load(from + i * Word::lanes) & Word(vectors_[i].own))
                .store(to + i * Word::lanes);
        }
        for (Coord lane = Word::lanes - 1; boardRow(lane, row) >= layout_.size.height; --lane) {
            clearLane(to, lane);
        }
    }

    void clearLane(std::uint64_t* row, Coord lane) const {
        for (Coord at = lane; at < layout_.rowWords(); at += Word::lanes) row[at] = 0;
    }

private:
    /// The bits of one vector that come from a neighbouring strip.
    struct Borrowed {
        Coord offset;  ///< In words, from this strip's row.
        Coord shift;
        std::uint64_t mask;
    };
    struct VectorPlan {
        Borrowed left;
        Borrowed right;
        std::uint64_t own;
    };

    Coord boardRow(Coord lane, Coord row) const { return lane * layout_.bandRows + row; }
    bool isInEveryBand(Coord row) const {
        return boardRow(Word::lanes - 1, row) < layout_.size.height;
    }

    template <class Bits, class Load>
    HWY_INLINE Bits withMargins(const std::uint64_t* row, Coord i, Load fetch) const {
        const auto& [left, right, own] = vectors_[i];
        return fetch(row + i * Word::lanes) |
               ((fetch(row + left.offset) >> left.shift) & Bits(left.mask)) |
               ((fetch(row + right.offset) << right.shift) & Bits(right.mask));
    }

    HWY_INLINE void loadVectors(const std::uint64_t* from, std::uint64_t* to) const {
        for (Coord i = 0; i < layout_.rowVectors; ++i) {
            (layout_.margin == 0 ? Word::load(from + i * Word::lanes)
                                 : withMargins<Word>(from, i, Word::load))
                .store(to + i * Word::lanes);
        }
    }

    HWY_NOINLINE HWY_FLATTEN void loadAcrossBands(Coord row, std::uint64_t* to) const {
        // A row of the next band is one word along, which serves every lane that is on the board.
        const Coord bandRows = layout_.bandRows;
        const bool isNear = row > -bandRows && row < 2 * bandRows - 1;
        if (isNear)
            loadVectors(pass_.source + layout_.offsetOf(strip_, floorMod(row, bandRows)) +
                            floorDiv(row, bandRows),
                        to);
        for (Coord lane = 0; lane < Word::lanes; ++lane) {
            Coord y = boardRow(lane, row);
            if (isNear && y >= 0 && y < layout_.size.height) continue;
            if (y < 0 || y >= layout_.size.height) {
                if (layout_.edges == Edges::dead) {
                    clearLane(to, lane);
                    continue;
                }
                y = floorMod(y, layout_.size.height);
            }
            const std::uint64_t* from = pass_.source + y / layout_.bandRows +
                                        layout_.offsetOf(strip_, y % layout_.bandRows);
            for (Coord i = 0; i < layout_.rowVectors; ++i) {
                to[i * Word::lanes + lane] =
                    withMargins<std::uint64_t>(from, i, [](const auto* word) { return *word; });
            }
        }
    }

    const Pass& pass_;
    const Layout layout_;  // A copy, which stores to the rows cannot alias.
    Coord strip_;
    std::array<VectorPlan, maxRowVectors> vectors_;
};

/// Asks for the rows that a sweep will copy next, a few cache lines at a time, so that the memory
/// traffic hides behind the arithmetic.
class Prefetcher {
public:
    Prefetcher(const Pass& pass, Coord strip)
        : rowWords_(pass.layout.rowWords()),
          stripWords_(pass.layout.offsetOf(1, 0)),
          // Each pair of rows is stepped `depth` times, and needs a pair of rows fetched.
          wordsPerCall_(
              pass.depth < 6 ? 0 : roundUp(ceilDiv(2 * rowWords_, pass.depth), cacheLineWords)),
          target_(pass.target + strip * stripWords_) {
        for (Coord side = -1; side <= 1; ++side) {
            const Coord other = pass.layout.neighbourOf(strip, side);
            sources_[side + 1] = pass.source + (other < 0 ? strip : other) * stripWords_;
        }
    }

    /// `lead` is how many rows loading is ahead of storing.
    void aimAt(Coord firstRow, Coord endRow, Coord lead) {
        next_ = std::max(firstRow, lead) * rowWords_;
        end_ = std::min(endRow * rowWords_, stripWords_);
        lead_ = lead * rowWords_;
    }

    HWY_INLINE void fetchSome() {
        constexpr int intoL2 = 2;
        for (const Coord end = std::min(next_ + wordsPerCall_, end_); next_ < end;
             next_ += cacheLineWords) {
            for (const std::uint64_t* source : sources_)
                __builtin_prefetch(source + next_, 0, intoL2);
            __builtin_prefetch(target_ + next_ - lead_, 0, intoL2);
        }
    }

private:
    static constexpr Coord cacheLineWords = 8;

    Coord rowWords_;
    Coord stripWords_;
    Coord wordsPerCall_;
    const std::uint64_t* target_;
    std::array<const std::uint64_t*, 3> sources_;
    Coord next_ = 0;
    Coord end_ = 0;
    Coord lead_ = 0;
};

/// Dead edges. Clearing the one line of cells just outside the board, every generation, keeps
/// everything beyond it dead too, for far less than masking every word.
struct Walls {
    struct ColumnWall {
        Coord offset;
        std::uint64_t keep;
    };
    struct RowWall {
        Coord row;
        Coord lane;
    };

    Walls(const Pass& pass, const Run& run) {
        const Layout& layout = pass.layout;
        if (layout.edges == Edges::wrap) return;
        for (const Coord x : {Coord{-1}, layout.size.width}) {
            const Coord position = x - run.strip * layout.stripWidth + layout.margin;
            if (position < 0 || position >= layout.rowVectors * wordBits) continue;
            columns[columnCount++] = {position % layout.rowVectors * Word::lanes,
                                      ~(std::uint64_t{1} << position / layout.rowVectors)};
        }
        for (Coord lane = 0; lane < Word::lanes; ++lane) {
            for (const Coord y : {Coord{-1}, layout.size.height}) {
                const Coord row = y - lane * layout.bandRows;
                if (row < run.firstRow - pass.depth || row > run.endRow + pass.depth) continue;
                rows[rowCount++] = {row, lane};
            }
        }
    }

    std::array<ColumnWall, 2> columns;
    std::array<RowWall, 2 * maxLanes> rows;
    Coord columnCount = 0;
    Coord rowCount = 0;
};

template <Wiring wiring>
class Sweep {
public:
    Sweep(const Pass& pass, const Run& run)
        : pass_(pass),
          run_(run),
          rowWords_(pass.layout.rowWords()),
          chunkRows_(std::clamp<Coord>(chunkWords / rowWords_ / 2 * 2, 2, mostChunkRows)),
          ringRows_(2 * pass.depth + chunkRows_),
          copier_(pass, run.strip),
          prefetcher_(pass, run.strip),
          walls_(pass, run),
          steppers_{RowStepper<wiring>(pass.rule.phases[0]),
                    RowStepper<wiring>(pass.rule.phases[1])} {}

    void run() {
        const Coord depth = pass_.depth;
        const Coord rows = run_.endRow - run_.firstRow;
        const Coord slots = roundUp(rows, 2) + 2 * depth;
        for (Coord begin = 0; begin < slots; begin += chunkRows_) {
            const Coord end = std::min(begin + chunkRows_, slots);
            for (Coord slot = begin; slot < end; ++slot) {
                copier_.load(run_.firstRow - depth + slot, rowIn(slot));
            }
            const Coord nextRow = run_.firstRow - depth + end;
            prefetcher_.aimAt(nextRow, nextRow + chunkRows_, depth + chunkRows_);
            for (Coord taken = 1; taken <= depth && end > 2 * taken; ++taken) {
                stepSlots(taken, std::max<Coord>(0, begin - 2 * taken), end - 2 * taken);
            }
            const Coord finished = std::min(end - 2 * depth, rows);
            for (Coord slot = std::max<Coord>(0, begin - 2 * depth); slot < finished; ++slot) {
                copier_.store(rowIn(slot), run_.firstRow + slot);
            }
        }
    }

private:
    static constexpr Coord chunkWords = 24 * 1024 / sizeof(std::uint64_t);
    static constexpr Coord mostChunkRows = 64;

    static std::uint64_t* threadScratch() {
        thread_local const ZeroedWords scratch((2 * maxDepth + mostChunkRows) * maxRowVectors *
                                               maxLanes);
        return scratch.data();
    }
    std::uint64_t* rowIn(Coord slot) const { return ring_ + slot % ringRows_ * rowWords_; }

    /// Fills these slots with the pass's generation number `taken`.
    HWY_NOINLINE HWY_FLATTEN void stepSlots(Coord taken, Coord begin, Coord end) {
        RowStepper<wiring>& stepper = steppers_[(pass_.firstGeneration + taken - 1) % 2];
        const Coord rowWords = rowWords_;
        const std::uint64_t* const ringEnd = ring_ + ringRows_ * rowWords;
        std::uint64_t* upper = rowIn(begin);
        for (Coord slot = begin; slot < end; slot += 2) {
            std::uint64_t* lower = upper + 2 * rowWords == ringEnd ? ring_ : upper + 2 * rowWords;
            prefetcher_.fetchSome();
            stepper.stepRows(upper, lower, rowWords);
            for (Coord i = 0; i < walls_.columnCount; ++i) {
                const auto [offset, keep] = walls_.columns[i];
                for (std::uint64_t* words : {upper + offset, upper + rowWords + offset}) {
                    (Word::load(words) & Word(keep)).store(words);
                }
            }
            upper = lower;
        }
        for (Coord i = 0; i < walls_.rowCount; ++i) {
            const Coord slot = walls_.rows[i].row - run_.firstRow + pass_.depth - taken;
            if (slot >= begin && slot < end) copier_.clearLane(rowIn(slot), walls_.rows[i].lane);
        }
    }

    const Pass& pass_;
    Run run_;
    Coord rowWords_;
    Coord chunkRows_;
    Coord ringRows_;
    std::uint64_t* ring_ = threadScratch();
    StripCopier copier_;
    Prefetcher prefetcher_;
    Walls walls_;
    std::array<RowStepper<wiring>, 2> steppers_;
};

template <bool SplitsParity>
void step(const Pass& pass, const Run& run) {
    withWiring<SplitsParity>(pass.rule.kind,
                             [&]<Wiring wiring>() { Sweep<wiring>(pass, run).run(); });
}
