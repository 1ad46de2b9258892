/* An SPI bus with nothing on it, which gives the guest the kernel's real /dev/spidev0.0.
 * What is sent can be read from the kernel's spi_transfer_start trace event. */
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/spi/spi.h>

static int transfer(struct spi_controller *bus, struct spi_device *device, struct spi_transfer *bytes)
{
	return 0;
}

static int __init start(void)
{
	/* spidev binds only to names that it knows; this is one of them. */
	struct spi_board_info matrix = { .modalias = "dh2228fv", .max_speed_hz = 32000000 };
	struct platform_device *parent = platform_device_register_simple("spi-sink", 0, NULL, 0);
	struct spi_controller *bus;
	int error;

	if (IS_ERR(parent))
		return PTR_ERR(parent);
	bus = __spi_alloc_controller(&parent->dev, 0, false);
	if (!bus)
		return -ENOMEM;
	bus->bus_num = 0;
	bus->num_chipselect = 1;
	bus->mode_bits = SPI_CPOL | SPI_CPHA | SPI_CS_HIGH | SPI_NO_CS;
	bus->transfer_one = transfer;
	error = spi_register_controller(bus);
	if (error)
		return error;
	return spi_new_device(bus, &matrix) ? 0 : -ENODEV;
}

module_init(start);
MODULE_DESCRIPTION("An SPI bus with nothing on it");
MODULE_LICENSE("Dual MIT/GPL");
