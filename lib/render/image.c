#include "render/image.h"

#include "base/memory.h"
#include "base/threads.h"

enum { BAND_PIXELS = 1 << 17, MIN_BAND_HEIGHT = 48 };

Bitmap bitmap_create(size_t width, size_t height)
{
	return (Bitmap){allocate(width * height, sizeof(Colour)), width, height, width};
}

size_t image_get_band_height(const Image *image)
{
	return MAX(BAND_PIXELS / image->width, MIN_BAND_HEIGHT);
}

size_t image_count_bands(const Image *image)
{
	return (image->height - 1) / image_get_band_height(image) + 1;
}

typedef struct {
	const Image *image;
	Bitmap target;
} PaintJob;

static void paint_band(void *context, unsigned worker, size_t index)
{
	const PaintJob *job = context;
	size_t height = image_get_band_height(job->image), top = index * height;
	Bitmap band = job->target;
	(void)worker;
	band.pixels += top * band.stride;
	band.height = MIN(height, band.height - top);
	job->image->paint(job->image->context, top, band);
}

Bitmap image_paint(const Image *image)
{
	PaintJob job = {image, bitmap_create(image->width, image->height)};
	size_t band_count = image_count_bands(image);
	parallel_for(count_workers(band_count), band_count, paint_band, &job);
	return job.target;
}
