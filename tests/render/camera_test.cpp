#include "render/camera.hpp"

#include "support/support.hpp"

namespace teralife::test {
namespace {

TEST(Camera, ZoomKeepsTheCellUnderTheCursorAtAnyCoordinate) {
    Random random(1);
    for (const Coord far : {Coord{0}, Coord{1} << 25, maxCoord / 2}) {
        Camera camera;
        camera.resize({1281, 800});
        camera.fit(Rect::centred({100, 100}).moved({far, -far}), {1000, 700});
        for (int trial = 0; trial < 100; ++trial) {
            const Point cell = camera.cellAt({random.between(0, 1280), random.between(0, 799)});
            const glm::dvec2 middle = camera.pixelOf(cell) + camera.scale() / 2;
            ASSERT_EQ(camera.cellAt(middle), cell);
            const bool zoomsIn = camera.scale() < 5 || (camera.scale() < 20 && random.chance());
            camera.zoom(zoomsIn ? 1.5 : 0.7, middle);
            while (camera.isZooming()) camera.animate(0.016);
            ASSERT_EQ(camera.cellAt(middle), cell) << far << ", trial " << trial;
            ASSERT_EQ(camera.scale(), std::round(camera.scale()));
        }
    }
}

TEST(Camera, SamplesCoverTheViewAndFollowItsSize) {
    const Rect bounds = Rect::centred({1'000'001, 70'003});
    Camera camera;
    camera.resize({1280, 800});
    camera.fit(bounds, {1200, 700});
    EXPECT_TRUE(camera.visibleCells().contains(bounds));
    while (camera.scale() < Camera::largestScale) {
        const SampleGrid grid = camera.samplesFor(bounds);
        EXPECT_TRUE(grid.region.contains(camera.visibleCells().clipped(bounds)));
        EXPECT_LE(grid.samples().width, 2 * 1280 + 130);
        EXPECT_EQ((grid.region.x - bounds.x) % grid.block, 0);
        camera.zoom(1.3, {100, 400});
        camera.animate(1);
    }
}

}  // namespace
}  // namespace teralife::test
