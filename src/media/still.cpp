#include "media/frame_sink.hpp"

namespace teralife {

void savePng(const std::string& path, const FrameFormat& format,
             std::span<const std::uint8_t> pixels) {
    const auto [width, height] = format.size;
    FileOutput output(path);
    PngWriter png(output, format.size, format.palette);
    std::vector<std::uint8_t> bits(ceilDiv(width, 8));
    for (Coord y = 0; y < height; ++y) {
        std::span<const std::uint8_t> row = pixels.subspan(y * width, width);
        if (format.palette.size() == 2) {
            std::ranges::fill(bits, 0);
            for (Coord x = 0; x < width; ++x)
                bits[x / 8] |= static_cast<std::uint8_t>(row[x] << (7 - x % 8));
            row = bits;
        }
        png.addRow(std::as_bytes(row));
    }
    output.commit();
}

}  // namespace teralife
