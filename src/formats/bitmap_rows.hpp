// A binary PBM's rows lie at known places in its file, so several processes can each read or write
// their own.
#pragma once

#include "formats/checkpoint.hpp"

namespace teralife {

struct BitmapRows {
    std::string path;
    Coord offset = 0;  ///< Of the first row, in bytes.
};

/// Cells that put their own rows into a PBM, after savePattern has written its header.
class BitmapWriter {
public:
    virtual ~BitmapWriter() = default;
    virtual void writeRows(const BitmapRows& rows) const = 0;
};

/// Stands for the pixels of a PBM, for an engine that will read them itself.
struct UnreadBitmap final : CellSource {
    void visit(const SpanVisitor& visitor) const override;
    /// No more than that the cells lie within the image.
    Census census() const override { return {1, frame}; }

    BitmapRows rows;
    Rect frame;
    std::optional<CheckpointMark> mark;
};

/// Reads only the header. Returns nothing unless `path` is an uncompressed, binary PBM file; the
/// pattern's cells are then an UnreadBitmap.
std::optional<Pattern> openBitmap(const std::string& path);

}  // namespace teralife
