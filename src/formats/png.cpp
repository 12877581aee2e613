// PNG images, a pixel a cell. A dark, opaque pixel is alive.

#include <spng.h>

#include <cstring>

#include "core/error.hpp"
#include "core/system.hpp"
#include "core/text.hpp"
#include "formats/codecs.hpp"
#include "formats/header.hpp"
#include "formats/png_writer.hpp"

namespace teralife {
namespace {

/// The text chunk that holds imageLines.
constexpr std::string_view keyword = "Teralife";
constexpr std::uint32_t longestSide = 1 << 24;

void checkDecoding(int status) {
    if (status == SPNG_OK || status == SPNG_EOI) return;
    throw Error("the PNG cannot be read: {}", spng_strerror(status));
}

bool isDarkOnWhite(const std::array<std::uint8_t, 4>& pixel) {
    const auto [red, green, blue, alpha] = pixel;
    const int darkness = 255 * 256 - (77 * red + 150 * green + 29 * blue);
    return darkness * alpha > 255 * 256 * 255 / 2;
}

/// For an image whose rows are already a bit a cell: words of what its 0s and its 1s stand for.
std::optional<std::array<std::uint64_t, 2>> oneBitInks(spng_ctx* context, const spng_ihdr& image) {
    spng_trns transparency{};
    if (image.bit_depth != 1 || image.interlace_method != 0 ||
        spng_get_trns(context, &transparency) == SPNG_OK)
        return std::nullopt;
    spng_plte palette{};
    if (spng_get_plte(context, &palette) != SPNG_OK) return {{allBits, 0}};
    const auto inkOf = [](const spng_plte_entry& colour) {
        return isDarkOnWhite({colour.red, colour.green, colour.blue, 255}) ? allBits : 0;
    };
    return {{inkOf(palette.entries[0]), inkOf(palette.entries[1])}};
}

void readText(spng_ctx* context, Header& header) {
    std::uint32_t count = 0;
    if (spng_get_text(context, nullptr, &count) != SPNG_OK) return;
    std::vector<spng_text> chunks(count);
    checkDecoding(spng_get_text(context, chunks.data(), &count));
    for (const spng_text& chunk : chunks) {
        if (chunk.keyword != keyword || chunk.text == nullptr) continue;
        Input lines = Input::fromBytes(chunk.text, {});
        while (const auto line = lines.nextLine()) {
            if (line->starts_with('#')) header.readLine(*line);
        }
    }
}

}  // namespace

void FreePngContext::operator()(spng_ctx* context) const {
    spng_ctx_free(context);
}

Pattern readPng(Input& input) {
    constexpr std::size_t mostChunkBytes = std::size_t{1} << 26;
    const std::string_view bytes = input.take(std::string_view::npos);
    const std::unique_ptr<spng_ctx, FreePngContext> owner(spng_ctx_new(0));
    spng_ctx* context = owner.get();
    spng_set_image_limits(context, longestSide, longestSide);
    spng_set_chunk_limits(context, mostChunkBytes, mostChunkBytes);
    checkDecoding(spng_set_png_buffer(context, bytes.data(), bytes.size()));
    spng_ihdr image{};
    checkDecoding(spng_get_ihdr(context, &image));
    const Size size{image.width, image.height};
    // Deflate cannot do better, so a header that claims more is false.
    constexpr double mostPixelsPerByte = 8 * 1032;
    if (size.area() > mostPixelsPerByte * static_cast<double>(bytes.size())) {
        throw Error("the PNG is too short for its {} pixels", toString(size));
    }
    requireMemory(size.area() / 8, "the image");
    const auto inks = oneBitInks(context, image);
    checkDecoding(spng_decode_image(context, nullptr, 0, inks ? SPNG_FMT_PNG : SPNG_FMT_RGBA8,
                                    SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE));
    Board board(size);
    std::vector<std::array<std::uint8_t, 4>> pixels(inks ? ceilDiv(size.width, 32) : size.width);
    for (int status = SPNG_OK; status != SPNG_EOI;) {
        spng_row_info row{};
        checkDecoding(spng_get_row_info(context, &row));
        // A pass of an interlaced image fills only some pixels; the rest stay transparent.
        std::ranges::fill(pixels, std::array<std::uint8_t, 4>{});
        status = spng_decode_row(context, pixels.data(), std::span(pixels).size_bytes());
        checkDecoding(status);
        const BitRow words = board.row(row.row_num);
        if (inks) {
            fromBitmapRow(pixels.data(), size.width, words);
            for (std::uint64_t& word : words) word = (~word & (*inks)[0]) | (word & (*inks)[1]);
            continue;
        }
        for (Coord x = 0; x < size.width; ++x) {
            words[x >> 6] |= std::uint64_t{isDarkOnWhite(pixels[x])} << (x & 63);
        }
    }
    board.clearPadding();
    checkDecoding(spng_decode_chunks(context));
    Header header;
    readText(context, header);
    return std::move(header).ofImage(cellsOf(std::move(board)), size);
}

PngWriter::PngWriter(Output& output, Size size, std::span<const Rgb> palette, std::string comment)
    : writer_(output), comment_(std::move(comment)), context_(spng_ctx_new(SPNG_CTX_ENCODER)) {
    if (std::max(size.width, size.height) > longestSide) {
        throw Error("a PNG cannot be {}: the limit is {} a side", toString(size),
                    withCommas(longestSide));
    }
    const auto writeBytes = [](spng_ctx*, void* writer, void* bytes, std::size_t count) -> int {
        return static_cast<CallbackWriter*>(writer)->write(bytes, count) ? SPNG_OK : SPNG_IO_ERROR;
    };
    check(spng_set_png_stream(context_.get(), writeBytes, &writer_));

    constexpr int quickLevel = 4;  // As for gzip.
    check(spng_set_option(context_.get(), SPNG_IMG_COMPRESSION_LEVEL, quickLevel));

    spng_ihdr image{};
    image.width = static_cast<std::uint32_t>(size.width);
    image.height = static_cast<std::uint32_t>(size.height);
    image.bit_depth = palette.size() == 2 ? 1 : 8;
    image.color_type = SPNG_COLOR_TYPE_INDEXED;
    check(spng_set_ihdr(context_.get(), &image));
    spng_plte colours{};
    for (const auto [red, green, blue] : palette) {
        colours.entries[colours.n_entries++] = {red, green, blue, 0};
    }
    check(spng_set_plte(context_.get(), &colours));
    if (!comment_.empty()) {
        spng_text text{};
        keyword.copy(text.keyword, keyword.size());
        text.type = SPNG_TEXT;
        text.text = comment_.data();
        text.length = std::strlen(text.text);
        check(spng_set_text(context_.get(), &text, 1));
    }
    check(spng_encode_image(context_.get(), nullptr, 0, SPNG_FMT_PNG,
                            SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));
}

void PngWriter::check(int status) const {
    writer_.rethrow();
    if (status == SPNG_OK || status == SPNG_EOI) return;
    throw Error("the PNG cannot be made: {}", spng_strerror(status));
}

void PngWriter::addRow(std::span<const std::byte> pixels) {
    check(spng_encode_row(context_.get(), pixels.data(), pixels.size()));
}

void writePng(const Pattern& pattern, Output& output) {
    constexpr std::array<Rgb, 2> blackOnWhite{{{255, 255, 255}, {0, 0, 0}}};
    const Rect frame = imageFrame(pattern);
    PngWriter png(output, frame.size(), blackOnWhite, imageLines(pattern));
    forEachBitmapRow(*pattern.cells, frame,
                     [&](std::span<const std::byte> row) { png.addRow(row); });
}

}  // namespace teralife
